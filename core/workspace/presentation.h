#pragma once

#include "core/workspace/workspace.h"

namespace hws {

// What people are shown, where scripts keep the labels and the order that they were written against.

/// For each run: its own label, or where files share that, the part of its path that differs. It does not depend on
/// the order of the runs.
QStringList namesFromPaths(const Workspace& workspace);

/// Gives those names to the runs that the user has not named, with the setting of a sweep where a name lacks it.
void nameRunsByPath(Workspace& workspace);

/// The folder that the runs came from. A few runs that were named one by one go by their labels.
QString titleOfRuns(const Workspace& workspace);

/// "16 nodes · 64 ranks · 256 GPUs" or "8 runs · 2 GPUs each". Of runs with different devices, only their number.
QString runsAndDevicesText(const Workspace& workspace);

/// Otherwise a switch for events would do nothing.
bool hasEventsToShow(const Workspace& workspace);

/// Of the runs that came from this folder, the one that started first becomes the baseline.
void makeEarliestBaseline(Workspace& workspace, const QString& folder);

} // namespace hws

#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

/// A row of named stretches above the tracks.
struct Lane {
    struct Stretch {
        /// On the shared axis.
        Range time;
        QString name;
        QString color;
        bool isWaste = false;
    };

    QString title;
    /// Index into Workspace::runs.
    size_t run = 0;
    /// In time order, and none inside another.
    std::vector<Stretch> stretches;
    /// Set where the title names the run too, for a margin that has no room for both.
    QString runLabel;
};

/// Its phases, and then its spans by how deep they nest. None for a run without events.
std::vector<Lane> lanesOfRun(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run);

/// Of the first few sides. A phase has the same colour in each.
std::vector<Lane> phaseLanes(const Workspace& workspace, const TimeAxis& axis);

/// The end of a stretch or a note that is nearest to `time`, if one is within `reach`.
double snappedTime(const std::vector<Lane>& lanes, const std::vector<Note>& notes, double time, double reach);

/// An event name may be empty.
QString shownPhaseName(const QString& name);

} // namespace hws

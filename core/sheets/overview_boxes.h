#pragma once

#include "core/sheets/sheet.h"

namespace hws {

/// The headline figures, and the errors of failed stages.
void addHeadline(Sheet& sheet, const OpenRun& run, const Factors& factors, const QString& footnote);

/// The warnings and notes in plain words. With several runs, each sentence names its run.
void addDoubts(Sheet& sheet, const std::vector<const OpenRun*>& runs, const std::vector<Warning>& aboutAll = {});

/// The run's own facts, a table for each group, and the files that it came from.
void addLeftOutBox(Sheet& sheet, const Workspace& workspace);
void addFactBoxes(Sheet& sheet, const Run& run);

} // namespace hws

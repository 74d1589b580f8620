#pragma once

#include "core/sheets/sheet.h"

namespace hws {

/// The answer, the headline figures, and the errors of failed stages. A live run also shows its present power.
void addHeadline(Sheet& sheet, const OpenRun& run, const Factors& factors, const QString& footnote, bool isLive);

/// The warnings and notes in plain words. With several runs, each sentence names its run.
void addDoubts(Sheet& sheet, const std::vector<const OpenRun*>& runs, const std::vector<Warning>& aboutAll = {});

void addLeftOutBox(Sheet& sheet, const Workspace& workspace);

/// The run's own facts, a table for each group, and the files that it came from.
void addFactBoxes(Sheet& sheet, const Run& run);

} // namespace hws

#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// What to open, and how.
struct OpenRequest {
    /// Files, folders or one workspace file.
    QStringList inputs;
    /// Repeats of the baseline. The inputs are then those of one candidate.
    QStringList baselines;
    LoadOptions load;
    /// With LoadOptions::merge or join, each folder is a run of its own.
    bool keepsFoldersApart = false;
    /// Runs go by the part of their path that differs, and not by the labels that scripts know.
    bool isForPeople = true;
    /// The earliest run of a folder is the baseline, and not its first by name.
    bool startsFromEarliest = true;
    /// Two folders of like runs are the repeats of a baseline and of a candidate.
    bool groupsFolders = true;
    /// The samples may go as soon as a run is summarised, so that thousands of runs fit.
    bool keepsOnlyFigures = false;
    /// Files that grow are to be followed, as an open pipe always is. It takes LoadOptions::growing.
    bool follows = false;
    /// Empty leaves it as it is.
    QString tab;

    std::optional<Alignment> alignment;
    /// Either end may be infinite.
    std::optional<Range> zoom;
    /// The zoom is the measured range too.
    bool measuresZoom = false;
    /// What it leaves as it is by default stays as a workspace file has it.
    Questions questions;
    QString viewConfig;
    /// Where a default_views.yaml may lie.
    QString programFolder;
    QString customPlots;
    /// Its extractTable is read on opening.
    MatrixOptions matrix;
};

struct OpenedInputs {
    Workspace workspace;
    /// One for each input that failed; the rest is open.
    std::vector<Error> errors;
    /// About folders, the workspace file, views and custom plots. Each run's own warnings are in its summary.
    std::vector<Warning> warnings;
    /// The files among the errors that no reader took.
    std::vector<Source> foreign;
};

/// Opens recordings or a workspace file, views, custom plots and alignment. The
/// window and the actions both start from it. Runs on any thread, and throws only Cancelled.
OpenedInputs openInputs(const OpenRequest& request, LoadProgress* progress = nullptr);

/// The part of that which follows the reading: the tab, alignment, zoom, questions, views and custom plots.
void applyRequest(OpenedInputs& opened, const OpenRequest& request);

} // namespace hws

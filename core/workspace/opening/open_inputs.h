#pragma once

#include "core/workspace/range_choice.h"
#include "core/workspace/workspace.h"

namespace hws {

/// What to open, and how.
struct OpenRequest {
    /// Files, folders or one workspace file.
    QStringList inputs;
    /// Repeats of the baseline. The inputs are then those of one candidate.
    QStringList baselines;
    /// In the place of inputs: files that were read before. Each knows its job and how to read it.
    std::vector<Source> sources;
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
    /// Of many runs, even their devices and phases may go.
    bool keepsOnlyLedgers = false;
    /// Files that grow are to be followed, as an open pipe always is. It takes LoadOptions::growing.
    bool follows = false;
    /// Empty leaves it as it is.
    QString tab;

    std::optional<RangeChoice> zoom;
    /// The zoom is the measured range too.
    bool measuresZoom = false;
    /// Where a default_views.yaml may lie.
    QString programFolder;
    /// What they do not give stays as a workspace file has it.
    Settings settings;
};

struct OpenedInputs {
    Workspace workspace;
    /// One for each input that failed; the rest is open.
    std::vector<Error> errors;
    /// About folders, the workspace file, views and custom plots. Each run's own warnings are in its summary.
    std::vector<Warning> warnings;
    /// The files among the errors that no reader took.
    std::vector<Source> foreign;
    /// How the folders were understood, a line each.
    QStringList notes;
};

/// Which recordings the request would read, and which belong together. Throws only Cancelled.
Plan planOf(const OpenRequest& request, LoadProgress* progress = nullptr);

/// The one call by which the window, the command line and Python open recordings or a workspace file. Runs on any
/// thread, and throws only Cancelled.
OpenedInputs openInputs(const OpenRequest& request, LoadProgress* progress = nullptr);

/// The part of that which follows the reading: the tab, the zoom and the settings.
void applyRequest(OpenedInputs& opened, const OpenRequest& request);

} // namespace hws

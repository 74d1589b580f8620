#pragma once

#include "app/cli/options.h"

namespace hws::cli {

struct OpenedInputs {
    Workspace workspace;
    /// One for each input that failed; the rest is open.
    std::vector<Error> errors;
    /// About folders, the workspace file, views and custom plots. Each run's own warnings are in its summary.
    std::vector<Warning> warnings;
    /// The files among the errors that no reader took.
    std::vector<Source> foreign;
};

/// All that a command line asks to be opened: recordings or a workspace file, views, custom plots and alignment. The
/// window and the actions both start from it. Runs on any thread, and throws only Cancelled.
OpenedInputs openInputs(const Options& options, LoadProgress* progress = nullptr);

} // namespace hws::cli

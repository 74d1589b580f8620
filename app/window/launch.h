#pragma once

#include "app/cli/actions.h"

#include <functional>

namespace hws {

class MainWindow;

/// Opens the window on what the command line names, and returns the exit code once it has closed. `shown` is called
/// just before the event loop starts.
int runWindow(const cli::Options& options, char* programName, const std::function<void(MainWindow&)>& shown = {});

/// Carries out an action that draws images, with no display.
int runImageAction(const cli::Options& options, char* programName);

} // namespace hws

#pragma once

#include "app/cli/options.h"

namespace hws::cli {

/// Returns the command's exit code, or ends by its signal. Throws Error, but only before the command has started.
int recordAndAnswer(const Options& options);

} // namespace hws::cli

#pragma once

#include "core/workspace/workspace.h"

namespace hws {

// What is in each selected run, for scripts. docs/command-line.md describes both.

QByteArray summaryJson(const Workspace& workspace);
QByteArray summaryCsv(const Workspace& workspace);

} // namespace hws

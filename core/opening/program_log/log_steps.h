#pragma once

#include "core/model/program_log.h"

namespace hws {

/// Finds the lines that end the steps, and gives the log their roles, ends, advances and figures. Returns their places.
std::vector<quint32> findSteps(ProgramLog& log);

} // namespace hws

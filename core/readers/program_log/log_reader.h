#pragma once

#include "core/readers/input.h"
#include "core/readers/program_log/written_log.h"

namespace hws {

/// Of the lines that we keep of a log; docs/program-logs.md has the format.
inline constexpr std::string_view excerptHeader = "# hws-viewer excerpt of a log, version 1";
inline constexpr std::string_view excerptSpanLead = "# span ";
inline constexpr std::string_view excerptDoubtLead = "# doubt ";
inline constexpr std::string_view excerptOfTrace = "# of a trace";

/// Text with stamped lines that are no rows of time,name; a log of MLPerf; or a trace.
bool isProgramLog(const QByteArray& head);

/// For a file that merely lies beside a recording. One or two stamps, or a trace, do not show that it is of the job.
bool isEvidentProgramLog(const QByteArray& head);

/// As the first, for a file that was given as events. It looks past a long preamble. Lines of a stamp, a blank and a
/// few words may be either, and rules for phases show that they are meant as a log.
bool isProgramLog(Input& input, bool hasPhaseRules);

/// Adds the lines of one more file. Throws Error.
void readProgramLog(Input& input, WrittenLog& log);

} // namespace hws

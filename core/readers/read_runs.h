#pragma once

#include "core/readers/reader.h"

namespace hws {

/// The runs of one file, read by whichever reader recognises it. Throws Error, and ForeignFile where none does.
std::vector<Run> readRuns(Input& input, ReadContext& context);

/// The same, for a file that counts only if it is an uncompressed Reader::Standing::Recording.
std::vector<Run> readRecordingRuns(Input& input, ReadContext& context);

/// The lines that a log's reader has passed over hold a recording, so its rows were only a program's output.
bool hidesRecording(const std::vector<Run>& runs);

/// "run" for "logs/run.csv.gz".
QString labelOfPath(const QString& path);

} // namespace hws

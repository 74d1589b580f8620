#pragma once

#include "core/readers/reader.h"

namespace hws {

/// Chooses by content, and looks past a long preamble if it must. Null for a file that no reader knows.
const Reader* readerFor(Input& input, const LogOptions& options);

/// The same among the readers of recordings alone, so that a table above a recording is passed over.
const Reader* recordingReaderFor(Input& input);

/// What a logger prints when it cannot start.
bool isComplaintOfLogger(const QByteArray& head);

/// Cut before the first key by which a recording is known, or a logger's complaint.
bool isStub(const QByteArray& head);

/// For a file that no reader knows.
QString whyUnknown(const Input& input);

/// Returns at least one run. Throws Error, and ForeignFile where `reader` is null.
std::vector<Run> readRuns(const Reader* reader, Input& input, ReadContext& context);

/// What was read as a log has a recording among its other lines.
bool hidesRecording(const std::vector<Run>& runs);

/// "run" for "logs/run.csv.gz".
QString labelOfPath(const QString& path);

} // namespace hws

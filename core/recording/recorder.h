#pragma once

#include "core/recording/recorded_file.h"

namespace hws {

struct RecordedJob {
    int exitCode = 0;
    /// The one that ended the command, or 0.
    int signal = 0;
    /// The path by which the recording opens. Of all tasks of a job, only the last to end is given it.
    QString finishedRecording;
};

/// Runs the command while the machine's loggers write into the folder. It takes over the signals and the children of
/// the process. Throws Error, but only before the command has started.
RecordedJob recordJob(const QString& folder, const QByteArrayList& command, const Tell& tell);

/// Ends this process by the job's signal, if it had one, since a shell stops a script only for that.
void endLikeJob(const RecordedJob& job);

} // namespace hws

#pragma once

#include "core/opening/load_options.h"
#include "core/readers/input.h"

namespace hws {

struct PlannedFile;

/// The files that --record has written for one job.
struct RecordedFiles {
    /// Their folder, and the start of their names.
    QString recording;
    QStringList tasks;
    QStringList logs;
    /// Of the first and the last task that printed, since programs report their steps on one of those.
    QStringList outputs;
};

/// Takes the files of recordings out of the names in a folder, which are in natural order.
std::vector<RecordedFiles> takeRecordings(QStringList& names, const QString& folder);

/// The recording that a task's file is of; nothing for any other path.
std::optional<RecordedFiles> recordingOfTask(const QString& path);

/// Its logs. The first has the files of the tasks as its companions, so a workspace keeps and embeds them.
std::vector<PlannedFile> plannedLogs(const RecordedFiles& files, const LoadOptions& options);

/// For a folder that is to be followed: waits while a job in it is just starting, and has no samples of its own yet.
void waitForStartingJobs(const QString& folder, LoadProgress* progress);

/// For the first log of a running job, which may have printed its first line only since it was planned.
void addLateOutput(Source& log);

} // namespace hws

#pragma once

#include "core/model/text.h"

#include <optional>
#include <vector>

// What --record leaves in a folder. docs/recording.md has the format.

namespace hws {

/// The name of a recorded file, such as "run1.task0.nvidia-smi.csv".
struct RecordedName {
    static constexpr QStringView taskPart = u"hwsjob";
    static constexpr QStringView outputPart = u"output";

    /// With the folder before it, where the name was a path.
    QString recording;
    int task = 0;
    /// One of the two above, or a logger.
    QString part;

    static std::optional<RecordedName> of(const QString& path);
    QString path() const;
};

struct TaskGpu {
    /// As the logger numbers it.
    int index = 0;
    /// Tells it from the other GPUs of the node, also where each task sees its own as number 0.
    QString key;

    bool operator==(const TaskGpu&) const = default;
};

struct TaskLog {
    QString logger;
    /// The task that wrote the file.
    int writer = 0;
    /// Those that the job could use; nothing stands for all devices of the log.
    std::optional<std::vector<TaskGpu>> gpus;

    bool operator==(const TaskLog&) const = default;
};

/// One command under one wrapper. A job has as many as its launcher started.
struct Task {
    int number = 0;
    int count = 1;
    QString host;
    /// Without its folder and its arguments, which may hold secrets.
    QString program;
    std::vector<TaskLog> logs;
    /// What is not measured.
    QStringList notes;
    /// Why the energy may be wrong.
    QStringList doubts;
    /// In nanoseconds since 1970.
    std::optional<qint64> start;
    std::optional<qint64> end;
    int exitCode = 0;
    /// The one that ended it, or 0.
    int signal = 0;
    /// Its loggers have stopped.
    bool isClosed = false;

    bool operator==(const Task&) const = default;
};

/// As a task goes on, its text only grows, so a kill or a full disk spoils nothing that was written.
QByteArray taskText(const Task& task);

/// A last line that is cut is left out. Throws Error.
Task parseTask(const QByteArray& text, const QString& path);

/// "2026-12-31T10:00:00.123456Z"
QByteArray utcStamp(qint64 nanoseconds);
/// In nanoseconds since 1970, and in whole microseconds.
qint64 wallClockNow();

} // namespace hws

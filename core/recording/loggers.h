#pragma once

#include "core/recording/visible_gpus.h"

#include <QRegularExpression>

#include <chrono>

namespace hws {

/// How to run one vendor's logger.
struct Logger {
    QString program;
    /// "NVIDIA GPUs"
    QString devices;
    /// Its arguments, the best first. An older version refuses what it does not know, and gets the next.
    QStringList attempts;
    /// Matches once it has written a header with a power, and a row.
    QRegularExpression firstRow;
    /// After that long, its readings have told of the job's last moment.
    std::chrono::milliseconds afterEnd;
    /// Null where it has no GPUs to choose from.
    VisibleGpus (*visibleGpus)(const AskTool&, const QProcessEnvironment&) = nullptr;
};

const std::vector<Logger>& knownLoggers();

} // namespace hws

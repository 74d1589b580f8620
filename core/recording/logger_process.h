#pragma once

#include "core/recording/process.h"

#include <QString>

namespace hws {

/// A vendor's tool, which writes line by line, in UTC and without a locale. It ends with this object, or with us.
class LoggerProcess
{
public:
    LoggerProcess(const QString& program, const QString& arguments);
    Q_DISABLE_COPY_MOVE(LoggerProcess)
    ~LoggerProcess();

    bool hasEnded() const { return !m_output; }
    /// The whole lines that have come. It waits that long for a first byte.
    QByteArray readLines(int milliseconds);
    /// All lines until they are enough, the tool ends, or it has taken too long.
    QString readUntil(const std::function<bool(const QString&)>& areEnough);

private:
    Descriptor m_output;
    pid_t m_process = -1;
    QByteArray m_cutLine;
};

} // namespace hws

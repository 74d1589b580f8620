#pragma once

#include "core/recording/loggers.h"
#include "core/recording/recorded_file.h"

#include <atomic>
#include <future>

namespace hws {

class LoggerProcess;
class NodeSeat;

/// Sees to it that one logger runs while our task does: our own, or that of another task on this node.
class SharedLogger
{
public:
    struct Started {
        /// Nothing where the logger gave no row.
        std::optional<TaskLog> log;
        /// Then why.
        QString failure;
        QString doubt;
    };

    /// It starts at once, on a thread of its own. `file` is written if it falls to us to run the logger.
    SharedLogger(const Logger& logger, RecordedName file, Tell tell);
    Q_DISABLE_COPY_MOVE(SharedLogger)
    /// Stops at once.
    ~SharedLogger();

    const Logger& logger() const { return m_logger; }
    /// Waits for the first row. Call it once.
    Started started() { return m_started.get_future().get(); }
    /// It samples on for the sensor's window, and until the other tasks that rely on it have done so too.
    void jobHasEnded(bool waitsForOthers);
    bool hasStopped() const { return m_hasStopped; }

private:
    using Clock = std::chrono::steady_clock;

    void run();
    QByteArray start(std::optional<LoggerProcess>& process, RecordedFile& file) const;
    void announce(const QByteArray& answer, const VisibleGpus& visible);
    void sample(std::optional<LoggerProcess>& process, RecordedFile& file, NodeSeat& seat, const QByteArray& answer);

    const Logger& m_logger;
    RecordedName m_file;
    Tell m_tell;
    std::promise<Started> m_started;
    std::atomic<Clock::time_point> m_stopTime = Clock::time_point::max();
    std::atomic<bool> m_waitsForOthers = false;
    std::atomic<bool> m_hasStopped = false;
    std::thread m_thread;
};

} // namespace hws

#pragma once

#include "core/recording/recorded_file.h"
#include "core/recording/stamped_lines.h"

#include <list>
#include <mutex>

namespace hws {

/// Passes the job's output and errors on to ours as they come, and keeps their lines with a stamp each.
class JobOutput
{
public:
    explicit JobOutput(RecordedFile log);
    Q_DISABLE_COPY_MOVE(JobOutput)
    ~JobOutput() { finish(0); }

    /// For ChildSetup. The job gets a terminal where we have one, and otherwise a pipe.
    std::array<int, 3> streams() const { return m_streams; }
    void jobHasStarted();
    void copyWindowSize();
    /// Passes on what is left. No line is stamped later than `end`.
    void finish(qint64 end);

private:
    struct Relay {
        int target = -1;
        Channel channel;
        std::thread thread;
        LineSplitter splitter;
    };

    /// What one read gave.
    struct Piece {
        Relay* relay = nullptr;
        qint64 time = 0;
        QByteArray bytes;
    };

    void pass(Relay& relay);
    /// Returns whether it is still to be written.
    bool keep(Piece piece, bool writesNow);

    std::list<Relay> m_relays;
    std::array<int, 3> m_streams{-1, -1, -1};
    /// Closing it tells the relays that the job has ended.
    Channel m_running = Channel::pipe();
    /// Guards the rest, and the closing of a relay.
    std::mutex m_mutex;
    RecordedFile m_log;
    std::vector<Piece> m_unwritten;
    qint64 m_lastStamp = 0;
    qint64 m_end = std::numeric_limits<qint64>::max();
};

} // namespace hws

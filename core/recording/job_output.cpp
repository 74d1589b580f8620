#include "core/recording/job_output.h"

#include "core/recording/task_file.h"

#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hws {
namespace {

/// To write each line by itself would cost nearly as much as to pass it on.
constexpr int betweenWritesMs = 200;

bool goToOnePlace(int one, int other)
{
    struct stat first{};
    struct stat second{};
    return fstat(one, &first) == 0 && fstat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/// What the job has left running may go on writing, and would die of a pipe that nobody reads.
void leaveToCat(int source, int target)
{
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    startChild({"cat"}, {.streams = {source, target, nowhere.get()}, .diesWithUs = false});
}

} // namespace

JobOutput::JobOutput(RecordedFile log)
    : m_log(std::move(log))
{
    for (const int target : {STDOUT_FILENO, STDERR_FILENO}) {
        // Two channels to one place would lose the order of the lines.
        if (m_relays.empty() || !goToOnePlace(STDOUT_FILENO, target))
            m_relays.push_back({target, isatty(target) != 0 ? Channel::terminal() : Channel::pipe()});
        m_streams.at(size_t(target)) = m_relays.back().channel.childs.get();
    }
    copyWindowSize();
}

void JobOutput::jobHasStarted()
{
    for (Relay& relay : m_relays) {
        relay.channel.childs = Descriptor();
        if (relay.channel.ours)
            relay.thread = threadWithoutSignals([this, &relay] { pass(relay); });
    }
}

void JobOutput::copyWindowSize()
{
    const std::scoped_lock lock(m_mutex);
    for (const Relay& relay : m_relays) {
        if (winsize size{}; ioctl(relay.target, TIOCGWINSZ, &size) == 0)
            ioctl(relay.channel.ours.get(), TIOCSWINSZ, &size);
    }
}

void JobOutput::finish(qint64 end)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_end = end;
    }
    m_running.childs = Descriptor();
    for (Relay& relay : m_relays) {
        if (relay.thread.joinable())
            relay.thread.join();
    }
}

void JobOutput::pass(Relay& relay)
{
    // No pipe holds more, so the rest is not from the job itself.
    qsizetype leftAfterEnd = 1 << 20;
    const int source = relay.channel.ours.get();
    bool hasUnwritten = false;
    while (true) {
        std::array watched{pollfd{m_running.ours.get(), POLLIN, 0}, pollfd{source, POLLIN, 0}};
        const int ready = poll(watched.data(), watched.size(), hasUnwritten ? betweenWritesMs : -1);
        if (ready <= 0) {
            hasUnwritten = keep({&relay}, true);
            continue;
        }
        if (watched[1].revents == 0 || leftAfterEnd < 0) {
            leaveToCat(source, relay.target);
            break;
        }
        const QByteArray bytes = readSome(source);
        hasUnwritten = keep({&relay, wallClockNow(), bytes}, false);
        const int error = writeAll(relay.target, bytes);
        // Where our reader has gone, the job has to learn that as it would have: by a broken pipe.
        if (bytes.isEmpty() || error == EPIPE)
            break;
        if (watched[0].revents != 0)
            leftAfterEnd -= bytes.size();
    }
    // The last line may have no end.
    keep({&relay, 0, "\n"}, true);
    const std::scoped_lock lock(m_mutex);
    relay.channel.ours = Descriptor();
}

bool JobOutput::keep(Piece piece, bool writesNow)
{
    constexpr size_t mostPieces = 64;
    const std::scoped_lock lock(m_mutex);
    const qint64 now = piece.time;
    m_unwritten.push_back(std::move(piece));
    const bool isDue = now - m_unwritten.front().time > qint64{betweenWritesMs} * 1'000'000;
    if (!writesNow && !isDue && m_unwritten.size() < mostPieces)
        return true;
    QByteArray text;
    for (const Piece& each : std::exchange(m_unwritten, {})) {
        for (const StampedLine& line : each.relay->splitter.add(each.bytes, each.time)) {
            m_lastStamp = std::max(m_lastStamp, std::min(line.time, m_end));
            text += utcStamp(m_lastStamp) + ' ' + line.text + '\n';
        }
    }
    m_log.append(text);
    return false;
}

} // namespace hws

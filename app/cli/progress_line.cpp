#include "app/cli/progress_line.h"

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace hws::cli {

ProgressLine::ProgressLine(const LoadProgress& progress)
{
    if (isatty(fileno(stderr)) != 0)
        m_thread = std::thread([this, &progress] { show(progress); });
}

ProgressLine::~ProgressLine()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isDone = true;
    }
    m_changed.notify_one();
    if (m_thread.joinable())
        m_thread.join();
}

void ProgressLine::show(const LoadProgress& progress)
{
    constexpr std::chrono::milliseconds interval(300);
    bool wasShown = false;
    std::unique_lock lock(m_mutex);
    while (!m_changed.wait_for(lock, interval, [this] { return m_isDone; })) {
        const qint64 total = std::max<qint64>({progress.bytesTotal, progress.bytesRead, 1});
        wasShown = std::fprintf(stderr, "\rReading: %3d%%", static_cast<int>(100 * progress.bytesRead / total)) > 0;
    }
    if (wasShown)
        static_cast<void>(std::fputs("\r             \r", stderr));
}

} // namespace hws::cli

#include "core/recording/logger_process.h"

#include <QDeadlineTimer>

#include <sys/wait.h>

namespace hws {

LoggerProcess::LoggerProcess(const QString& program, const QString& arguments)
{
    Channel channel = Channel::terminal();
    const bool isTerminal = bool(channel.ours);
    if (!isTerminal)
        channel = Channel::pipe();
    if (!channel.ours)
        return;
    const int output = channel.childs.get();
    // The tasks of a node share a logger, so the choice of GPUs that one of them was given must not narrow it.
    const ChildSetup setup{.streams = {output, output, output},
                           .variables = {"TZ=UTC", "LC_ALL=C", "PYTHONUNBUFFERED=1", "CUDA_VISIBLE_DEVICES",
                                         "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ZE_AFFINITY_MASK"},
                           .hasOwnSession = true};
    m_process = startChild(QByteArrayList{program.toLocal8Bit()} + arguments.toLatin1().split(' '), setup);
    m_output = std::move(channel.ours);
}

LoggerProcess::~LoggerProcess()
{
    using namespace std::chrono_literals;
    if (m_process <= 0)
        return;
    kill(-m_process, SIGTERM);
    // One that hangs in its driver cannot be waited for.
    for (const QDeadlineTimer patience(1s); !patience.hasExpired(); std::this_thread::sleep_for(5ms)) {
        if (waitpid(m_process, nullptr, WNOHANG) != 0)
            return;
    }
    kill(-m_process, SIGKILL);
}

QByteArray LoggerProcess::readLines(int milliseconds)
{
    // A terminal gives 4 KB at a time.
    constexpr int mostReads = 64;
    for (int count = 0; count < mostReads && m_output && becomesReadable(m_output.get(), count == 0 ? milliseconds : 0);
         ++count) {
        const QByteArray bytes = readSome(m_output.get());
        if (bytes.isEmpty())
            m_output = Descriptor();
        m_cutLine += bytes;
    }
    QByteArray lines = m_cutLine.left(m_cutLine.lastIndexOf('\n') + 1);
    m_cutLine.remove(0, lines.size());
    return lines;
}

QString LoggerProcess::readUntil(const std::function<bool(const QString&)>& areEnough)
{
    // A driver that has to wake eight GPUs takes many seconds.
    const QDeadlineTimer patience(std::chrono::seconds(30));
    constexpr qsizetype mostText = 1 << 20;
    QString text;
    while (m_output && !patience.hasExpired() && text.size() < mostText && !areEnough(text))
        text += QString::fromUtf8(readLines(int(patience.remainingTime())));
    return text;
}

} // namespace hws

#include "core/recording/job_signals.h"

#include "core/model/text.h"

#include <QFile>

#include <fcntl.h>
#include <sys/wait.h>

namespace hws {
namespace {

/// The shell sees only us, so we stop when the job is told to.
void stopAsOnCtrlZ()
{
    if (sigset_t pending{}; sigpending(&pending) == 0 && sigismember(&pending, SIGCONT) == 1)
        return;
    const sigset_t stop = signalSetOf({SIGTSTP});
    static_cast<void>(raise(SIGTSTP));
    pthread_sigmask(SIG_UNBLOCK, &stop, nullptr);
    pthread_sigmask(SIG_BLOCK, &stop, nullptr);
}

} // namespace

sigset_t signalSetOf(std::initializer_list<int> numbers)
{
    sigset_t set{};
    sigemptyset(&set);
    for (const int number : numbers)
        sigaddset(&set, number);
    return set;
}

JobSignals::JobSignals()
    : m_taken(signalSetOf({SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGCHLD, SIGCONT,
                           SIGTSTP, SIGURG, SIGXCPU, SIGWINCH}))
{
    pthread_sigmask(SIG_BLOCK, &m_taken, &m_blockedBefore);
    replaceWitness();
}

JobSignals::~JobSignals()
{
    killChild(m_witness);
    pthread_sigmask(SIG_SETMASK, &m_blockedBefore, nullptr);
}

int JobSignals::waitFor(pid_t job, const std::function<void()>& windowHasChanged)
{
    int status = 0;
    while (waitpid(job, &status, WNOHANG) == 0) {
        const int signal = sigwaitinfo(&m_taken, nullptr);
        if (signal < 0 || signal == SIGCHLD)
            continue;
        // These two do no harm twice, and the job may have asked for the size before we had changed it.
        const bool mayRepeat = signal == SIGWINCH || signal == SIGCONT;
        if (mayRepeat)
            windowHasChanged();
        if (mayRepeat || !hasReachedAll(signal))
            kill(job, signal);
        if (signal == SIGTSTP)
            stopAsOnCtrlZ();
    }
    return status;
}

bool JobSignals::areAskedToEnd() const
{
    const timespec moment{0, 20'000'000};
    const int signal = sigtimedwait(&m_taken, nullptr, &moment);
    return signal == SIGINT || signal == SIGTERM || signal == SIGQUIT;
}

/// It has another name than we have, so that a kill by name passes it by.
void JobSignals::replaceWitness()
{
    killChild(m_witness);
    const Descriptor nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));
    m_witness = startChild({"sleep", "2147483647"},
                           {.streams = {nowhere.get(), nowhere.get(), nowhere.get()}, .blocked = m_taken});
}

bool JobSignals::hasReachedAll(int signal)
{
    // A scheduler signals the processes of a job one after the other.
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    QFile file(u"/proc/%1/status"_s.arg(m_witness));
    const QString status = file.open(QIODevice::ReadOnly) ? QString::fromLatin1(file.readAll()) : QString();
    const quint64 pending = status.section(u"ShdPnd:"_s, 1).section(u'\n', 0, 0).trimmed().toULongLong(nullptr, 16);
    if (pending != 0) {
        m_seen |= pending;
        replaceWitness();
    }
    const quint64 bit = quint64{1} << (signal - 1);
    return (std::exchange(m_seen, m_seen & ~bit) & bit) != 0;
}

} // namespace hws

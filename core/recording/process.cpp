#include "core/recording/process.h"

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <vector>

namespace hws {
namespace {

QByteArrayList environmentWith(const QByteArrayList& changes)
{
    QByteArrayList variables;
    for (char** each = environ; *each; ++each)
        variables << *each;
    for (const QByteArray& change : changes) {
        const QByteArray start = change.split('=').first() + '=';
        variables.removeIf([&](const QByteArray& each) { return each.startsWith(start); });
        if (change.contains('='))
            variables << change;
    }
    return variables;
}

std::vector<char*> pointersTo(QByteArrayList& texts)
{
    std::vector<char*> pointers;
    for (QByteArray& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// Another thread may have held a lock at the fork, so nothing here allocates.
void setUpChild(const ChildSetup& setup, pid_t parent)
{
    if (setup.diesWithUs && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(1);
    for (int stream = 0; const int given : setup.streams) {
        if (given >= 0)
            dup2(given, stream);
        ++stream;
    }
    if (setup.hasOwnSession) {
        // The hang-up of its terminal also ends what the signal above misses: the children of a script, and a program
        // with capabilities. nohup must not switch that off.
        static_cast<void>(std::signal(SIGHUP, SIG_DFL));
        setsid();
        ioctl(STDOUT_FILENO, TIOCSCTTY, 0);
    }
    pthread_sigmask(SIG_SETMASK, &setup.blocked, nullptr);
}

} // namespace

Descriptor::~Descriptor()
{
    if (m_number >= 0)
        close(m_number);
}

Channel Channel::pipe()
{
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return {};
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Channel Channel::terminal()
{
    constexpr int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
    Descriptor ours(posix_openpt(flags));
    std::array<char, 64> name{};
    if (!ours || grantpt(ours.get()) != 0 || unlockpt(ours.get()) != 0 ||
        ptsname_r(ours.get(), name.data(), name.size()) != 0)
        return {};
    Descriptor childs(open(name.data(), flags));
    termios modes{};
    if (tcgetattr(childs.get(), &modes) != 0)
        return {};
    modes.c_oflag &= ~tcflag_t{OPOST};
    tcsetattr(childs.get(), TCSANOW, &modes);
    return {std::move(ours), std::move(childs)};
}

pid_t startChild(const QByteArrayList& command, const ChildSetup& setup)
{
    QByteArrayList words = command;
    QByteArrayList variables = environmentWith(setup.variables);
    const std::vector<char*> arguments = pointersTo(words);
    const std::vector<char*> environment = pointersTo(variables);
    const QByteArray failure = command.first() + ": cannot be run\n";
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child != 0)
        return child;
    setUpChild(setup, parent);
    execvpe(arguments.front(), arguments.data(), environment.data());
    writeAll(STDERR_FILENO, failure);
    _exit(126);
}

void killChild(pid_t child)
{
    if (child > 0 && kill(child, SIGKILL) == 0)
        waitpid(child, nullptr, 0);
}

int writeAll(int descriptor, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const ssize_t count = write(descriptor, bytes.data(), size_t(bytes.size()));
        if (count >= 0)
            bytes = bytes.sliced(count);
        else if (pollfd room{descriptor, POLLOUT, 0}; errno == EAGAIN)
            poll(&room, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

QByteArray readSome(int descriptor)
{
    std::array<char, 65536> block; // NOLINT(*-member-init)
    const ssize_t count = read(descriptor, block.data(), block.size());
    return {block.data(), std::max<ssize_t>(count, 0)};
}

bool becomesReadable(int descriptor, int milliseconds)
{
    pollfd watched{descriptor, POLLIN, 0};
    return poll(&watched, 1, milliseconds) > 0;
}

std::thread threadWithoutSignals(std::function<void()> work)
{
    sigset_t all{};
    sigset_t before{};
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    std::thread thread(std::move(work));
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return thread;
}

} // namespace hws

#pragma once

#include <QByteArrayList>

#include <array>
#include <csignal>
#include <functional>
#include <thread>
#include <utility>

// QProcess would give a child its own idea of signals and descriptors, and the job must keep those that it was given.

namespace hws {

/// Closes a file descriptor. It may have none.
class Descriptor
{
public:
    Descriptor() = default;
    explicit Descriptor(int number)
        : m_number(number)
    {
    }
    Descriptor(Descriptor&& other) noexcept
        : m_number(std::exchange(other.m_number, -1))
    {
    }
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }
    Q_DISABLE_COPY(Descriptor)
    ~Descriptor();

    int get() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }

private:
    int m_number = -1;
};

/// A child writes into one end, and we read the other. Neither is open where the system has refused.
struct Channel {
    Descriptor ours;
    Descriptor childs;

    static Channel pipe();
    /// A program writes each line at once to a terminal. This one changes no byte.
    static Channel terminal();
};

struct ChildSetup {
    /// Its standard input, output and error; -1 leaves it ours.
    std::array<int, 3> streams{-1, -1, -1};
    /// NAME=VALUE sets a variable, and NAME takes it away.
    QByteArrayList variables;
    sigset_t blocked{};
    /// It leaves our terminal and its Ctrl-C, and takes its standard output as its own terminal.
    bool hasOwnSession = false;
    /// It is killed when the thread that started it ends, however that comes about.
    bool diesWithUs = true;
};

/// Returns -1 where no process can be made. One whose program cannot be run says so, and ends with 126.
pid_t startChild(const QByteArrayList& command, const ChildSetup& setup);
void killChild(pid_t child);

/// Returns errno, or 0.
int writeAll(int descriptor, QByteArrayView bytes);
/// Waits for bytes, and gives none at the end.
QByteArray readSome(int descriptor);
/// The end counts as readable too.
bool becomesReadable(int descriptor, int milliseconds);

/// The signals stay with the main thread.
std::thread threadWithoutSignals(std::function<void()> work);

} // namespace hws

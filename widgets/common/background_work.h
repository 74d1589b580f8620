#pragma once

#include <chrono>
#include <functional>
#include <memory>

class QObject;
class QTimer;

namespace hws {

/// Work on a thread of its own, which goes on when this handle is dropped. It needs no application yet.
///
/// A pool such as Qt Concurrent's would let a read that hangs, on a pipe or a lost file server, hold up the others and
/// the exit. TSan cannot see its hand-overs either.
class BackgroundWork
{
public:
    /// `work` must not throw.
    explicit BackgroundWork(std::function<void()> work);
    BackgroundWork(const BackgroundWork&) = delete;
    BackgroundWork& operator=(const BackgroundWork&) = delete;
    ~BackgroundWork();

    /// Once it is true, whatever the work wrote may be read.
    bool isDone() const;
    void wait() const;
    /// Calls `sequel` from the event loop, which may be after this handle has gone.
    void whenDone(const QObject* context, const std::function<void()>& sequel);

    /// Returns whether all work has ended, that of dropped handles too.
    static bool waitForAll(std::chrono::milliseconds patience);

private:
    struct State;

    std::shared_ptr<State> m_state;
    std::unique_ptr<QTimer> m_bell;
};

} // namespace hws

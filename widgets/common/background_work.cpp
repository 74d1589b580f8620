#include "widgets/common/background_work.h"

#include <QThread>
#include <QTimer>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace hws {
namespace {

/// Guards every State too.
std::mutex backgroundMutex;
std::condition_variable backgroundWorkEnded;
int backgroundWorkCount = 0;

} // namespace

struct BackgroundWork::State {
    std::function<void()> work;
    bool isDone = false;
    QTimer* bell = nullptr;

    void run()
    {
        std::exchange(work, {})();
        const std::scoped_lock lock(backgroundMutex);
        isDone = true;
        --backgroundWorkCount;
        if (bell)
            QMetaObject::invokeMethod(bell, "start", Qt::QueuedConnection);
        backgroundWorkEnded.notify_all();
    }
};

BackgroundWork::BackgroundWork(std::function<void()> work)
    : m_state(std::make_shared<State>(State{std::move(work)}))
{
    // Before there is an application, Qt takes the first thread that it meets for the main one.
    QThread::currentThread();
    std::unique_lock lock(backgroundMutex);
    ++backgroundWorkCount;
    lock.unlock();
    try {
        std::thread(&State::run, m_state).detach();
    } catch (const std::exception&) {
        // With no thread to be had, the window stands still for as long as it takes.
        m_state->run();
    }
}

BackgroundWork::~BackgroundWork()
{
    const std::scoped_lock lock(backgroundMutex);
    m_state->bell = nullptr;
}

bool BackgroundWork::isDone() const
{
    const std::scoped_lock lock(backgroundMutex);
    return m_state->isDone;
}

void BackgroundWork::wait() const
{
    std::unique_lock lock(backgroundMutex);
    backgroundWorkEnded.wait(lock, [this] { return m_state->isDone; });
}

void BackgroundWork::whenDone(const QObject* context, const std::function<void()>& sequel)
{
    const std::scoped_lock lock(backgroundMutex);
    m_bell = std::make_unique<QTimer>();
    m_bell->setSingleShot(true);
    QObject::connect(m_bell.get(), &QTimer::timeout, context, sequel, Qt::QueuedConnection);
    m_state->bell = m_bell.get();
    if (m_state->isDone)
        m_bell->start();
}

bool BackgroundWork::waitForAll(std::chrono::milliseconds patience)
{
    std::unique_lock lock(backgroundMutex);
    return backgroundWorkEnded.wait_for(lock, patience, [] { return backgroundWorkCount == 0; });
}

} // namespace hws

#include "app/window/loader.h"

#include "views/session/session.h"
#include "widgets/common/failure.h"

#include <QFutureWatcher>

namespace hws {

Loader::Loader(Session& session)
    : m_session(session)
{
}

Loader::~Loader()
{
    if (m_job)
        m_job->progress->stopRequested = true;
}

void Loader::enqueue(std::function<LoadJob()> start)
{
    m_waiting.push_back(std::move(start));
    if (!m_job)
        startNext();
}

void Loader::stop()
{
    if (!m_job)
        return;
    m_job->progress->stopRequested = true;
    m_waiting.clear();
    startNext();
    emit m_session.announced(u"Stopped loading"_s);
}

void Loader::collect()
{
    if (!m_job || !m_job->outcome.isFinished())
        return;
    LoadOutcome outcome = m_job->outcome.takeResult();
    if (outcome.apply) {
        if (const std::optional<QString> failure = failureOf([&] { outcome.apply(m_session); }))
            outcome.errors << *failure;
    }
    emit m_session.warned(outcome.warnings);
    emit opened(outcome.opened);
    for (const QString& error : outcome.errors)
        emit m_session.failed(error);
    startNext();
}

void Loader::startNext()
{
    m_job.reset();
    if (!m_waiting.empty()) {
        m_job = m_waiting.front()();
        m_waiting.pop_front();
        // The watcher of a stopped job only makes collect() look at the current one, so a stale result is never used.
        auto* watcher = new QFutureWatcher<LoadOutcome>(this);
        connect(watcher, &QFutureWatcherBase::finished, this, &Loader::collect);
        connect(watcher, &QFutureWatcherBase::finished, watcher, &QObject::deleteLater);
        watcher->setFuture(m_job->outcome);
    }
    emit stateChanged();
}

} // namespace hws

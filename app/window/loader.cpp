#include "app/window/loader.h"

#include "views/session/session.h"
#include "widgets/common/failure.h"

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
    if (showsProgress())
        emit m_session.announced(u"Stopped loading"_s);
    startNext();
}

void Loader::collect()
{
    if (!m_job || !m_job->work->isDone())
        return;
    LoadOutcome outcome = std::move(*m_job->outcome);
    if (outcome.apply) {
        if (const std::optional<QString> failure = failureOf([&] { outcome.apply(m_session); }))
            outcome.errors << *failure;
    }
    emit m_session.warned(outcome.warnings);
    if (!outcome.notes.isEmpty())
        emit m_session.announced(outcome.notes.join(u' '));
    emit opened(outcome.opened);
    for (const QString& error : outcome.errors)
        emit m_session.failed(error);
    startNext();
    emit leftOpen(outcome.questions);
}

void Loader::startNext()
{
    m_job.reset();
    if (!m_waiting.empty()) {
        const std::function<LoadJob()> start = std::move(m_waiting.front());
        m_waiting.pop_front();
        m_job = start();
        // A late call for a stopped job only makes collect() look at the current one, so a stale result is never used.
        m_job->work->whenDone(this, [this] { collect(); });
    }
    emit stateChanged();
}

} // namespace hws

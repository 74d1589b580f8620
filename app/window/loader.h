#pragma once

#include "app/window/load_jobs.h"

#include <QObject>

#include <deque>

namespace hws {

/// Runs loads one after another, off the UI thread, and gives what they bring to the session.
class Loader : public QObject
{
    Q_OBJECT

public:
    explicit Loader(Session& session);
    ~Loader() override;

    /// `start` is called when the loads before it are done, so it sees what they have opened.
    void enqueue(std::function<LoadJob()> start);
    /// Drops the load that is under way, and those that wait.
    void stop();

    /// Null while nothing loads.
    const LoadJob* job() const { return m_job ? &*m_job : nullptr; }

    bool showsProgress() const { return m_job && !m_job->title.isEmpty(); }

    /// Takes the result now where it is ready, without a turn of the event loop.
    void collect();

signals:
    /// A load began or ended.
    void stateChanged();
    void opened(const QStringList& paths);
    void leftOpen(const hws::OpenQuestions& questions);

private:
    void startNext();

    Session& m_session;
    std::optional<LoadJob> m_job;
    std::deque<std::function<LoadJob()>> m_waiting;
};

} // namespace hws

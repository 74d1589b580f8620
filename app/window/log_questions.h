#pragma once

#include "app/window/loader.h"

namespace hws {

class Banner;

/// Asks what logs do not say about themselves, and reads them again with the answer.
class LogQuestions : public QObject
{
    Q_OBJECT

public:
    /// `window` is the parent of the dialogs and of the banner.
    LogQuestions(Session& session, Loader& loader, QWidget& window);

    /// Offers to make one run of those that were recorded at the same time. The window gives it a place.
    Banner* joinOffer() const { return m_joinOffer; }

    void askAboutOpenLog();
    void askForEvents();

private:
    void take(const OpenQuestions& questions);
    void askNext();
    void answer(const LogQuestion& question, const LogOptions& options, bool isForHeader);
    void addEvents(const QString& path);
    void setPhaseRules(const QStringList& rules);
    void offerJoin();
    /// Asks only where there is a choice.
    void choose(const QString& prompt, const QStringList& names, const std::function<void(size_t)>& chosen);

    Session& m_session;
    Loader& m_loader;
    QWidget& m_window;
    Banner* m_joinOffer;
    /// The first is on screen.
    std::deque<LogQuestion> m_waiting;
    /// The run that was the latest when the offer was last considered.
    std::optional<std::pair<RunId, QString>> m_latestRun;
};

} // namespace hws

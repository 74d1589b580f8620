#pragma once

#include "views/session/session_page.h"

namespace hws {

/// Makes the page of each tab of results when it is first wanted.
class ResultTabs : public QObject
{
    Q_OBJECT

public:
    /// The pages become children of `pageParent`, and so does this object.
    ResultTabs(Session& session, QWidget* pageParent);

    SessionPage* page(const QString& name);

signals:
    /// A link led to a run. The Summary has picked it, and the tab of this name should come to the front.
    void tabRequested(const QString& name);

private:
    SessionPage* newPage(const QString& name);

    Session& m_session;
    QWidget* m_pageParent;
    QHash<QString, SessionPage*> m_pages;
};

} // namespace hws

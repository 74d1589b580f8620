#pragma once

#include "views/session/session_page.h"

namespace hws {

/// Tells which tabs of results the workspace has, and makes each page when it is first wanted.
class ResultTabs : public QObject
{
    Q_OBJECT

public:
    /// After any other change, names() is as it was.
    static constexpr Changes relevantChanges = Change::Runs | Change::Selection | Change::Matrix;

    /// The pages become children of `pageParent`, and so does this object.
    ResultTabs(Session& session, QWidget* pageParent);

    /// Of "Summary", "Comparison", "Trend", "Heatmap" and "Matrix", in that order. Any open run gives a Summary.
    QStringList names() const;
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

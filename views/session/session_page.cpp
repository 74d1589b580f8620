#include "views/session/session_page.h"

namespace hws {

SessionPage::SessionPage(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
{
    connect(&session, &Session::changing, this, [this](Changes changes) { m_missed |= changes; });
    connect(&session, &Session::changed, this, [this] {
        if (isVisible())
            catchUp();
    });
}

void SessionPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    catchUp();
}

void SessionPage::catchUp()
{
    if (m_missed)
        refresh(std::exchange(m_missed, {}));
}

} // namespace hws

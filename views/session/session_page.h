#pragma once

#include "views/session/session.h"

#include <QWidget>

namespace hws {

/// A tab or a dock that follows a session, but does no work while it is hidden.
class SessionPage : public QWidget
{
    Q_OBJECT

public:
    explicit SessionPage(Session& session, QWidget* parent = nullptr);

    /// What the File menu exports, copies and prints while this page is in front.
    virtual std::optional<Exportable> currentExportable() const { return std::nullopt; }

protected:
    Session& session() const { return m_session; }

    /// Called at once while the page is visible, and otherwise when it is shown, with all that it has missed. The
    /// first call has Change::Everything.
    virtual void refresh(Changes changes) = 0;

    void showEvent(QShowEvent* event) override;

private:
    void catchUp();

    Session& m_session;
    Changes m_missed = Change::Everything;
};

} // namespace hws

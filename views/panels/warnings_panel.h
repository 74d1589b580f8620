#pragma once

#include "views/session/session.h"

#include <QPlainTextEdit>

namespace hws {

/// Every warning about the open runs, and about the other files that were read for them.
class WarningsPanel : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit WarningsPanel(Session& session, QWidget* parent = nullptr);

    qsizetype warningCount() const { return m_lines.size(); }
    QSize sizeHint() const override;

signals:
    /// `isUrgent` where one that was not listed before needs action.
    void warningsChanged(bool isUrgent);

private:
    void collect();

    const Session& m_session;
    std::vector<Warning> m_notices;
    QStringList m_lines;
};

} // namespace hws

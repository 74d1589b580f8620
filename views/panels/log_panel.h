#pragma once

#include "views/panels/log_model.h"
#include "views/session/session.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace hws {

class CopyableTable;

/// The lines that a job has printed. A click leads from a line to its moment on the Timeline, and back.
class LogPanel : public QWidget
{
    Q_OBJECT

public:
    explicit LogPanel(Session& session, QWidget* parent = nullptr);

    QSize sizeHint() const override;

private:
    void listLogs();
    void showLines();
    void selectLine(RunId run, size_t place);
    void goToMoment(const QModelIndex& index);
    void showMenu(QPoint position);
    void askForPhase(const QString& message, const QStringList& rules);

    Session& m_session;
    std::vector<ShownLog> m_logs;
    QComboBox* m_run;
    QLineEdit* m_search;
    QCheckBox* m_keepsAll;
    LogModel* m_model;
    CopyableTable* m_table;
};

} // namespace hws

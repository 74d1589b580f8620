#pragma once

#include "views/results/control_bar.h"
#include "views/session/session.h"

class QAbstractButton;
class QLineEdit;
class QPushButton;

namespace hws {

/// Edits Workspace::matrix. A field takes effect on Enter, or when it is left.
class MatrixControls : public ControlBar
{
    Q_OBJECT

public:
    MatrixControls(Session& session, QWidget* parent);

    void refresh();

private:
    QLineEdit* addField(const QString& name, const QString& label, const QString& tooltip, int widthInEms);
    void applyFields();
    void loadFigures(const QString& path);
    void apply(const MatrixOptions& options);

    Session& m_session;
    QLineEdit* m_categories;
    QLineEdit* m_separator;
    QLineEdit* m_passes;
    QPushButton* m_figures;
    QAbstractButton* m_dropFigures;
};

} // namespace hws

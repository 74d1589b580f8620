#pragma once

#include "core/readers/formulas/formula.h"
#include "core/workspace/charts/plot.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace hws {

class FormulaEdit;
class TimeChart;

/// Edits the formulas of a workspace, and draws the one at the cursor for the first device that it fits.
class FormulaDialog : public QDialog
{
    Q_OBJECT

public:
    FormulaDialog(Workspace workspace, QWidget* parent);

    QStringList formulas() const;

private:
    void check();
    /// Throws FormulaError where no device fits the last.
    Plot previewOf(const std::vector<Formula>& formulas) const;

    Workspace m_workspace;
    FormulaEdit* m_edit;
    QLabel* m_message;
    TimeChart* m_preview;
    QPushButton* m_accept = nullptr;
};

} // namespace hws

#pragma once

#include "core/opening/open_questions.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QTableWidget;

namespace hws {

/// Shows the first rows of a log, and lets the user say what its columns are.
class LogDialog : public QDialog
{
    Q_OBJECT

public:
    LogDialog(const LogQuestion& question, QWidget* parent);

    LogOptions options() const;
    /// The answer is meant for all logs with this header.
    bool isForHeader() const;

private:
    QTableWidget* newPreview(const LogOptions& current);
    QComboBox* newUseBox(size_t field, const LogOptions& current);

    Header m_header;
    /// Parallel to the first fields.
    std::vector<QComboBox*> m_uses;
    QDoubleSpinBox* m_interval;
    QComboBox* m_zone;
    QCheckBox* m_remember;
};

} // namespace hws

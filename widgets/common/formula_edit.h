#pragma once

#include <QPlainTextEdit>

class QCompleter;

namespace hws {

/// A text field that completes names, and underlines a mistake.
class FormulaEdit : public QPlainTextEdit
{
    Q_OBJECT

public:
    FormulaEdit(const QStringList& words, QWidget* parent);

    /// An invalid line clears the mark.
    void markMistake(const QTextBlock& line, int start, int length);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString wordBeforeCursor() const;
    void complete(const QString& word);

    QCompleter* m_completer;
};

} // namespace hws

#include "widgets/common/formula_edit.h"

#include "core/model/text.h"
#include "widgets/common/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QTextBlock>

namespace hws {

FormulaEdit::FormulaEdit(const QStringList& words, QWidget* parent)
    : QPlainTextEdit(parent)
    , m_completer(new QCompleter(words, this))
{
    setAccessibleName(u"Formulas"_s);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setTabChangesFocus(true);
    m_completer->setWidget(this);
    m_completer->setFilterMode(Qt::MatchContains);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FormulaEdit::complete);
}

void FormulaEdit::markMistake(const QTextBlock& line, int start, int length)
{
    if (!line.isValid())
        return setExtraSelections({});
    // What is missing at the end has no character of its own.
    const int last = line.length() - 1;
    QTextEdit::ExtraSelection mark{QTextCursor(line)};
    mark.cursor.setPosition(line.position() + std::min(start, last - 1));
    mark.cursor.setPosition(line.position() + std::min(start + length, last), QTextCursor::KeepAnchor);
    const QColor color = ChartColors::of(palette()).bad;
    mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    mark.format.setUnderlineColor(color);
    mark.format.setBackground(withAlpha(color, 40));
    setExtraSelections({mark});
}

void FormulaEdit::keyPressEvent(QKeyEvent* event)
{
    QAbstractItemView* list = m_completer->popup();
    // The completer takes these once they come back to it.
    if (list->isVisible() &&
        QList<int>{Qt::Key_Enter, Qt::Key_Return, Qt::Key_Tab, Qt::Key_Escape}.contains(event->key()))
        return event->ignore();
    QPlainTextEdit::keyPressEvent(event);
    const QString word = wordBeforeCursor();
    m_completer->setCompletionPrefix(word);
    if (event->text().isEmpty() || word.isEmpty() || m_completer->completionCount() == 0 ||
        m_completer->currentCompletion() == word)
        return list->hide();
    QRect place = cursorRect();
    place.setWidth(list->sizeHintForColumn(0) + 32);
    m_completer->complete(place);
    list->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

QString FormulaEdit::wordBeforeCursor() const
{
    static const QRegularExpression word(uR"(=.*?(?<![\w.])(\{[^{}]*|[A-Za-z_][\w.]*)$)"_s);
    const QTextCursor cursor = textCursor();
    return word.match(cursor.block().text().left(cursor.positionInBlock())).captured(1);
}

void FormulaEdit::complete(const QString& word)
{
    QTextCursor cursor = textCursor();
    cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, int(wordBeforeCursor().size()));
    cursor.insertText(word);
    setTextCursor(cursor);
}

} // namespace hws

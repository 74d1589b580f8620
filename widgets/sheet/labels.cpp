#include "widgets/sheet/labels.h"

#include "widgets/common/plain_text.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QLabel>

namespace hws {
namespace {

class MutedLabel : public QLabel
{
public:
    explicit MutedLabel(QWidget* parent)
        : QLabel(parent)
    {
        mute();
    }

protected:
    void changeEvent(QEvent* event) override
    {
        if (event->type() == QEvent::PaletteChange)
            mute();
        QLabel::changeEvent(event);
    }

private:
    void mute()
    {
        const QColor muted = ChartColors::of(palette()).mutedText;
        if (palette().color(QPalette::WindowText) == muted)
            return;
        QPalette own;
        own.setColor(QPalette::WindowText, muted);
        setPalette(own);
    }
};

QLabel* withWrappingText(QLabel* label, const QString& text)
{
    label->setTextFormat(Qt::PlainText);
    label->setForegroundRole(QPalette::WindowText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setText(printableLines(text));
    return label;
}

} // namespace

QLabel* wrappingLabel(const QString& text, QWidget* parent)
{
    return withWrappingText(new QLabel(parent), text);
}

QLabel* mutedLabel(const QString& text, QWidget* parent)
{
    return withWrappingText(new MutedLabel(parent), text);
}

QLabel* leadLabel(const QString& text, QWidget* parent)
{
    QLabel* label = wrappingLabel(text, parent);
    QFont font = label->font();
    font.setPointSizeF(label->fontInfo().pointSizeF() * 1.2);
    label->setFont(font);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setContentsMargins(0, 0, 0, 6);
    return label;
}

QLabel* headingLabel(const QString& text, double scale, QWidget* parent)
{
    QLabel* label = wrappingLabel(text, parent);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(label->fontInfo().pointSizeF() * scale);
    label->setFont(font);
    return label;
}

} // namespace hws

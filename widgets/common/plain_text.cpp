#include "widgets/common/plain_text.h"

#include "core/model/text.h"

#include <QLabel>

namespace hws {

QLabel* plainLabel(const QString& text, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

void setShortenedText(QLabel& label, const QString& name)
{
    const QString whole = printable(name);
    label.setText(label.fontMetrics().elidedText(whole, Qt::ElideMiddle, 26 * label.fontMetrics().height()));
    label.setToolTip(label.text() == whole ? QString() : plainTooltip(whole));
}

QString printableLines(const QString& text)
{
    QStringList lines = QString(text).replace(u"\r\n"_s, u"\n"_s).split(u'\n');
    std::ranges::transform(lines, lines.begin(), printable);
    return lines.join(u'\n');
}

QString plainTooltip(const QString& text)
{
    constexpr qsizetype longestUnwrapped = 120;
    if (text.isEmpty())
        return {};
    const QString wrapping = text.size() > longestUnwrapped ? u"pre-wrap"_s : u"pre"_s;
    return u"<p style='white-space:%1'>%2</p>"_s.arg(wrapping, printableLines(text).toHtmlEscaped());
}

QString withoutMnemonic(const QString& text)
{
    return printable(text).replace(u'&', u"&&"_s);
}

QString plainWindowTitle(const QString& text)
{
    return printable(text).replace(u"[*]"_s, u"[*][*]"_s);
}

} // namespace hws

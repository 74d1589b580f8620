#include "widgets/sheet/figure_text.h"

#include "core/model/text.h"

#include <QPainter>

#include <cmath>

namespace hws {

QRectF paintCaptions(QPainter& painter, const QRectF& target, const QString& title, const QString& note,
                     const ChartColors& colors)
{
    const QRectF inner = target.adjusted(10, 8, -10, -6);
    QRectF rest = target.adjusted(0, std::ceil(QFontMetricsF(painter.font()).height()) + 16, 0, -4);
    painter.save();
    if (!note.isEmpty()) {
        QRectF written;
        painter.setPen(colors.mutedText);
        painter.drawText(inner, Qt::AlignBottom | Qt::TextWordWrap, printable(note), &written);
        rest.setBottom(std::floor(written.top()) - 2);
    }
    QFont bold = painter.font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(colors.text);
    painter.drawText(inner, Qt::AlignHCenter,
                     QFontMetricsF(bold).elidedText(printable(title), Qt::ElideMiddle, inner.width()));
    painter.restore();
    return rest;
}

double widestText(QStringList texts, const QFontMetricsF& metrics)
{
    const auto measured = texts.begin() + std::min<qsizetype>(texts.size(), 12);
    std::partial_sort(texts.begin(), measured, texts.end(),
                      [](const QString& left, const QString& right) { return left.size() > right.size(); });
    double widest = 0;
    for (auto text = texts.begin(); text != measured; ++text)
        widest = std::max(widest, metrics.horizontalAdvance(printable(*text)));
    return std::ceil(widest) + 1;
}

} // namespace hws

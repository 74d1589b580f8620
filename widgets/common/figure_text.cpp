#include "widgets/common/figure_text.h"

#include "core/model/text.h"

#include <QPainter>

#include <cmath>

namespace hws {

namespace {

/// A long title shrinks, and then loses its middle. Returns the height that it takes.
double paintFigureTitle(QPainter& painter, const QRectF& target, const QString& title)
{
    const double room = target.width() - 16;
    QFont font = painter.font();
    font.setBold(true);
    font = scaledFont(font, std::clamp(0.95 * room / (QFontMetricsF(font).horizontalAdvance(title) + 1), 0.7, 1.15));
    const QFontMetricsF metrics(font);
    const QString text = metrics.elidedText(title, Qt::ElideMiddle, room);
    painter.setFont(font);
    painter.drawText(
        QPointF(target.center().x() - (metrics.horizontalAdvance(text) / 2), target.top() + 8 + metrics.ascent()),
        text);
    return std::ceil(metrics.height()) + 10;
}

} // namespace

QFont scaledFont(QFont font, double factor)
{
    if (font.pixelSize() > 0)
        font.setPixelSize(qRound(font.pixelSize() * factor));
    else
        font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

QFont withoutColorFringes(QFont font)
{
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QRectF paintCaptions(QPainter& painter, const QRectF& target, const QString& title, const QString& note,
                     const ChartColors& colors)
{
    QRectF rest = target.adjusted(0, 0, 0, -4);
    painter.save();
    if (!note.isEmpty()) {
        QRectF written;
        painter.setPen(colors.mutedText);
        painter.drawText(target.adjusted(10, 8, -10, -6), Qt::AlignBottom | Qt::TextWordWrap, printable(note),
                         &written);
        rest.setBottom(std::floor(written.top()) - 2);
    }
    painter.setPen(colors.text);
    rest.setTop(target.top() + (title.isEmpty() ? 2 : paintFigureTitle(painter, target, printable(title))));
    painter.restore();
    return rest;
}

void paintAxisTitle(QPainter& painter, QPointF middle, double room, const QString& title)
{
    const QFont usual = painter.font();
    const QString whole = printable(title);
    if (QFontMetricsF(usual).horizontalAdvance(whole) > room)
        painter.setFont(scaledFont(usual, 0.85));
    const QFontMetricsF metrics(painter.font());
    const QString text = metrics.elidedText(whole, Qt::ElideMiddle, room);
    painter.drawText(middle - QPointF(metrics.horizontalAdvance(text) / 2, 0), text);
    painter.setFont(usual);
}

void paintUprightAxisTitle(QPainter& painter, QPointF middle, double room, const QString& title)
{
    painter.save();
    painter.translate(middle.toPoint());
    painter.rotate(-90);
    paintAxisTitle(painter, {}, room, title);
    painter.restore();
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

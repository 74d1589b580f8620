#include "widgets/sheet/bars_drawing.h"

#include <QPainter>

namespace hws {
namespace {

bool isStacked(const Bars& bars)
{
    return !bars.stackTexts.isEmpty();
}

/// Widens the stack by the value on its own side of 0, and returns what that adds.
Range pileOn(Range& stack, double value)
{
    double& end = value < 0 ? stack.low : stack.high;
    end += value;
    return value < 0 ? Range{end, end - value} : Range{end - value, end};
}

Range reachOf(const Bars::Bar& bar)
{
    const double value = bar.value.value_or(0);
    return Range().united({value, value}).united(bar.whisker.value_or(Range()));
}

Range reachOf(const Bars& bars)
{
    Range reach;
    for (size_t row = 0; row < static_cast<size_t>(bars.categories.size()); ++row) {
        Range stack;
        for (const Bars::Group& group : bars.groups) {
            pileOn(stack, group.bars[row].value.value_or(0));
            reach = reach.united(isStacked(bars) ? stack : reachOf(group.bars[row]));
        }
    }
    return reach.span() > 0 ? reach : Range{0, 1};
}

} // namespace

BarsDrawing::BarsDrawing(const Bars& bars)
    : RowDrawing(rowsOf(bars))
    , m_bars(bars)
{
}

RowDrawing::Rows BarsDrawing::rowsOf(const Bars& bars)
{
    Rows rows{.labels = bars.categories,
              .axisTitle = bars.axisTitle,
              .range = reachOf(bars),
              .lines = isStacked(bars) ? 1 : bars.groups.size(),
              .endTexts = bars.stackTexts};
    for (const Bars::Group& group : bars.groups) {
        if (bars.groups.size() > 1)
            rows.legend.push_back({group.label, QPen(QColor(group.color), 9, Qt::SolidLine, Qt::FlatCap)});
        for (size_t row = 0; row < group.bars.size() && !isStacked(bars); ++row)
            rows.endTexts << group.bars[row].text;
    }
    return rows;
}

std::optional<Spot> BarsDrawing::spotAt(QPointF position) const
{
    const std::optional<size_t> row = rowAt(position.y());
    return row ? std::optional(Spot{*row}) : std::nullopt;
}

Drawing::SpotDetails BarsDrawing::details(Spot spot) const
{
    constexpr qsizetype mostLines = 24;
    const auto row = static_cast<qsizetype>(spot.row);
    QStringList lines{printable(m_bars.categories[row])};
    if (isStacked(m_bars))
        lines.first() += u": "_s + m_bars.stackTexts[row];
    for (const Bars::Group& group : m_bars.groups) {
        const Bars::Bar& bar = group.bars[spot.row];
        if (lines.size() < mostLines && (bar.value || !isStacked(m_bars)))
            lines << (m_bars.groups.size() > 1 ? printable(group.label) + u": "_s : QString()) + bar.text;
    }
    const QRectF strip = stripOf(spot.row);
    return {QRectF(0, strip.top(), width(), strip.height()), lines.join(u'\n'),
            m_bars.links.empty() ? Link() : m_bars.links[spot.row]};
}

void BarsDrawing::paintRow(QPainter& painter, size_t row, const QRectF& strip, const ChartColors& colors) const
{
    const double padding = strip.height() * (isStacked(m_bars) || m_bars.groups.size() < 3 ? 0.11 : 0.06);
    QRectF lane = strip.adjusted(0, padding, 0, -padding);
    if (isStacked(m_bars)) {
        paintStack(painter, row, lane, colors);
        return;
    }
    lane.setHeight(lane.height() / static_cast<double>(m_bars.groups.size()));
    for (const Bars::Group& group : m_bars.groups) {
        const Bars::Bar& bar = group.bars[row];
        paintBar(painter, bar, QColor(bar.color.isEmpty() ? group.color : bar.color), lane, colors);
        lane.translate(0, lane.height());
    }
}

void BarsDrawing::paintStack(QPainter& painter, size_t row, const QRectF& lane, const ChartColors& colors) const
{
    Range stack;
    for (const Bars::Group& group : m_bars.groups) {
        if (const std::optional<double> value = group.bars[row].value) {
            const Range part = pileOn(stack, *value);
            fillSpan(painter, part.low, part.high, lane, QColor(group.color));
        }
    }
    painter.setPen(colors.text);
    paintEndText(painter, m_bars.stackTexts[static_cast<qsizetype>(row)], stack.high, lane);
}

void BarsDrawing::paintBar(QPainter& painter, const Bars::Bar& bar, const QColor& color, const QRectF& lane,
                           const ChartColors& colors) const
{
    if (bar.value)
        fillSpan(painter, std::min(0.0, *bar.value), std::max(0.0, *bar.value), lane, color);
    painter.setPen(bar.value ? colors.text : colors.mutedText);
    if (bar.whisker && lane.height() >= 3) {
        const double y = lane.center().y();
        const double cap = std::min(4.0, lane.height() / 4);
        painter.drawLine(QLineF(xOf(bar.whisker->low), y, xOf(bar.whisker->high), y));
        for (const double end : {bar.whisker->low, bar.whisker->high})
            painter.drawLine(QLineF(xOf(end), y - cap, xOf(end), y + cap));
    }
    paintEndText(painter, bar.text, reachOf(bar).high, lane);
}

void BarsDrawing::fillSpan(QPainter& painter, double from, double to, const QRectF& lane, const QColor& color) const
{
    const double gap = lane.height() > 6 ? 1 : 0;
    const double height = std::max(lane.height() - (2 * gap), 1.0);
    painter.fillRect(QRectF(xOf(from), lane.top() + gap, std::max(1.0, xOf(to) - xOf(from)), height), color);
}

void BarsDrawing::paintEndText(QPainter& painter, const QString& text, double value, const QRectF& lane) const
{
    const QFontMetricsF metrics(painter.font());
    const double left = xOf(value) + 5;
    if (lane.height() >= 0.75 * metrics.height())
        painter.drawText(QPointF(left, lane.center().y() + (metrics.capHeight() / 2)),
                         metrics.elidedText(printable(text), Qt::ElideRight, width() - left));
}

} // namespace hws

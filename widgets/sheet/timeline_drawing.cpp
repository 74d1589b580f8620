#include "widgets/sheet/timeline_drawing.h"

#include <QPainter>

namespace hws {

TimelineDrawing::TimelineDrawing(const Timeline& timeline)
    : RowDrawing(rowsOf(timeline))
    , m_timeline(timeline)
{
}

RowDrawing::Rows TimelineDrawing::rowsOf(const Timeline& timeline)
{
    Rows rows{.axisTitle = u"Time [s]"_s};
    std::optional<Range> extent;
    for (const Timeline::Row& row : timeline.rows) {
        rows.labels << row.label;
        for (const Timeline::Stretch& stretch : row.stretches)
            extent = extent.value_or(stretch.time).united(stretch.time);
    }
    rows.range = extent.value_or(Range());
    return rows;
}

std::optional<Spot> TimelineDrawing::spotAt(QPointF position) const
{
    const std::optional<size_t> row = rowAt(position.y());
    if (!row)
        return std::nullopt;
    // Where a row has one stretch, all of the row stands for it, its label too.
    if (spotCount(*row) == 1)
        return Spot{*row};

    std::optional<Spot> nearest;
    double least = 5;
    for (size_t item = 0; item < spotCount(*row); ++item) {
        const Range time = m_timeline.rows[*row].stretches[item].time;
        const double distance = std::max({xOf(time.low) - position.x(), position.x() - xOf(time.high), 0.0});
        if (distance < least) {
            least = distance;
            nearest = Spot{*row, item};
        }
    }
    return nearest;
}

Drawing::SpotDetails TimelineDrawing::details(Spot spot) const
{
    const Timeline::Stretch& stretch = m_timeline.rows[spot.row].stretches[spot.item];
    return {boundsOf(stretch.time, stripOf(spot.row)).adjusted(-2, -2, 2, 2), stretch.tooltip, stretch.link};
}

void TimelineDrawing::paintRow(QPainter& painter, size_t row, const QRectF& strip, const ChartColors& /*colors*/) const
{
    const QColor color(m_timeline.rows[row].color);
    QRectF merged;
    for (const Timeline::Stretch& stretch : m_timeline.rows[row].stretches) {
        const QRectF bounds = boundsOf(stretch.time, strip);
        // Thousands of stretches share a few hundred pixels, so those that overlap are filled as one.
        if (!merged.isNull() && !merged.intersects(bounds))
            painter.fillRect(std::exchange(merged, {}), color);
        merged |= bounds;
    }
    painter.fillRect(merged, color);
}

QRectF TimelineDrawing::boundsOf(Range time, const QRectF& strip) const
{
    return {xOf(time.low), strip.top() + (0.15 * strip.height()), std::max(2.0, xOf(time.high) - xOf(time.low)),
            std::max(1.0, 0.7 * strip.height())};
}

} // namespace hws

#include "widgets/chart/time_chart.h"

#include <QPainter>

namespace hws {

TimeChart::TimeChart(PlotStyle style, QWidget* parent)
    : QWidget(parent)
    , m_style(style)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setStatusTip(gesturesTip());
}

void TimeChart::setPlot(Plot plot)
{
    setAccessibleName(plot.heading);
    m_painter.setPlot(std::move(plot));
    endDrag();
    m_pointerY.reset();
    invalidate();
}

void TimeChart::setZoom(const PlotZoom& zoom, Range wholeTime)
{
    if (zoom == m_zoom && wholeTime == m_wholeTime)
        return;
    m_zoom = zoom;
    m_wholeTime = wholeTime;
    invalidate();
}

void TimeChart::setCursorTime(std::optional<double> time)
{
    if (std::exchange(m_cursor, time) != time)
        update();
}

void TimeChart::setMark(std::optional<Range> mark)
{
    if (std::exchange(m_mark, mark) != mark)
        update();
}

Readout TimeChart::readout() const
{
    return m_cursor ? readoutAt(m_painter, m_frame, *m_cursor, m_pointerY) : Readout();
}

void TimeChart::paintEvent(QPaintEvent* /*event*/)
{
    const QPixmap& picture = m_picture.pixmapFor(*this, std::bind_front(&TimeChart::draw, this));
    const ChartColors colors = ChartColors::of(palette());
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture);
    paintMark(painter, colors);
    if (m_drag && m_drag->kind != Drag::Kind::Pan) {
        paintDrag(painter, *m_drag, colors);
    } else if (m_cursor && m_frame.time.contains(*m_cursor)) {
        const double x = m_frame.xOf(*m_cursor);
        painter.setPen(colors.mutedText);
        painter.drawLine(QLineF(x, m_frame.area.top(), x, m_frame.area.bottom()));
        paintReadout(painter, readout(), m_frame, x, rect(), colors);
    }
}

void TimeChart::invalidate()
{
    m_picture.invalidate();
    update();
}

void TimeChart::draw(QPainter& painter, const ChartColors& colors)
{
    m_frame = m_painter.paint(painter, rect(), visibleTime(), m_zoom.y, m_style, colors);
    ++m_drawCount;
}

void TimeChart::paintMark(QPainter& painter, const ChartColors& colors) const
{
    if (!m_mark || m_mark->high < m_frame.time.low || m_mark->low > m_frame.time.high)
        return;
    QRectF band = m_frame.area;
    band.setLeft(m_frame.xOf(std::max(m_mark->low, m_frame.time.low)));
    band.setRight(std::max(band.left() + 1, m_frame.xOf(std::min(m_mark->high, m_frame.time.high))));
    painter.fillRect(band, withAlpha(colors.doubt, 45));
}

void TimeChart::paintDrag(QPainter& painter, const Drag& drag, const ChartColors& colors) const
{
    const PlotZoom ranges = draggedRanges(drag);
    if (ranges == PlotZoom())
        return;
    const Range time = ranges.x.value_or(m_frame.time);
    const Range values = ranges.y.value_or(m_frame.values);
    const QRectF band(m_frame.positionOf({time.low, values.high}), m_frame.positionOf({time.high, values.low}));
    const QColor color = drag.kind == Drag::Kind::Mark ? colors.doubt : colors.accent;
    painter.setPen(color);
    painter.setBrush(withAlpha(color, 45));
    painter.drawRect(band);

    Readout extent;
    const bool isTimed = std::ranges::any_of(plot().curves, &Sampler::isTimed, &Curve::sampler);
    if (ranges.x)
        extent.lines.push_back({timeExtentText(time, isTimed), {}, {}});
    if (ranges.y)
        extent.lines.push_back({extentText(values, plot().unit), {}, {}});
    paintReadout(painter, extent, m_frame, drag.end.x(), rect(), colors);
}

} // namespace hws

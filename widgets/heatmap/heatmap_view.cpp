#include "widgets/heatmap/heatmap_view.h"

#include <QPainter>

#include <cmath>

namespace hws {

HeatmapView::HeatmapView(QWidget* parent)
    : QWidget(parent)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_clickDelay.setSingleShot(true);
    connect(&m_clickDelay, &QTimer::timeout, this, [this] { open(m_clicked); });
}

void HeatmapView::setHeatmap(HeatmapPainter heatmap, Range wholeTime, bool isZoomed)
{
    m_shown = std::move(heatmap);
    m_message.clear();
    m_wholeTime = wholeTime;
    m_isZoomed = isZoomed;
    m_parts.cells.time = m_shown->heatmap().timeRange();
    setAccessibleName(m_shown->heatmap().title);
    setStatusTip(m_shown->heatmap().isIo ? gesturesTip() : u"Click a cell for its chart  ·  "_s + gesturesTip());
    invalidate();
}

void HeatmapView::setMessage(const QString& message)
{
    m_shown.reset();
    m_message = message;
    m_parts = {};
    m_drag.reset();
    setAccessibleName(message);
    setStatusTip({});
    invalidate();
}

void HeatmapView::setMark(std::optional<Range> mark)
{
    m_mark = mark;
    update();
}

Readout HeatmapView::readout() const
{
    Readout readout;
    if (!m_current)
        return readout;
    const Heatmap& heatmap = m_shown->heatmap();
    const auto [row, column] = *m_current;
    QStringList lines = heatmapCellText(heatmap, row, column).split(u'\n');
    if (m_isOnBand) {
        const auto text = [&heatmap](double value) {
            return quantityText(std::isnan(value) ? std::nullopt : std::optional(value), heatmap.unit);
        };
        lines = {heatmapBinText(heatmap, column), u"Maximum "_s + text(heatmap.band.maximum[column]),
                 u"Median "_s + text(heatmap.band.median[column]), u"Minimum "_s + text(heatmap.band.minimum[column])};
    }
    for (const QString& line : std::as_const(lines))
        readout.lines.push_back({line, {}, {}});
    return readout;
}

void HeatmapView::paintEvent(QPaintEvent* /*event*/)
{
    const QPixmap& picture = m_picture.pixmapFor(*this, std::bind_front(&HeatmapView::draw, this));
    const ChartColors colors = ChartColors::of(palette());
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture);
    if (m_mark)
        paintSpan(painter, *m_mark, colors.doubt);
    if (const std::optional<Range> time = m_drag && m_drag->kind != Drag::Kind::Pan ? m_drag->time() : std::nullopt) {
        paintSpan(painter, *time, m_drag->kind == Drag::Kind::Mark ? colors.doubt : colors.background);
        paintReadout(painter, {{{timeExtentText(*time, m_shown->heatmap().isTimed), {}, {}}}}, m_parts.cells,
                     m_drag->end.x(), rect(), colors);
    } else if (m_current) {
        paintCurrent(painter, colors);
    }
}

void HeatmapView::resizeEvent(QResizeEvent* /*event*/)
{
    emit resized();
}

void HeatmapView::invalidate()
{
    m_picture.invalidate();
    m_current.reset();
    m_clickDelay.stop();
    update();
}

void HeatmapView::draw(QPainter& painter, const ChartColors& colors)
{
    if (m_shown) {
        m_parts = m_shown->paint(painter, rect(), colors);
    } else {
        painter.setPen(colors.mutedText);
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, m_message);
    }
}

void HeatmapView::paintSpan(QPainter& painter, Range time, const QColor& color) const
{
    const PlotFrame& frame = m_parts.cells;
    if (!m_shown || time.high < frame.time.low || time.low > frame.time.high)
        return;
    QRectF span = m_parts.timeArea();
    span.setLeft(frame.xOf(std::max(time.low, frame.time.low)));
    span.setRight(frame.xOf(std::min(time.high, frame.time.high)));
    painter.setPen(ChartColors::of(palette()).text);
    painter.setBrush(withAlpha(color, 70));
    painter.drawRect(span);
}

void HeatmapView::paintCurrent(QPainter& painter, const ChartColors& colors) const
{
    const QRectF cell = m_shown->cells().boundsOf(*m_current, m_parts.cells.area);
    const double x = cell.center().x();
    painter.setPen(colors.mutedText);
    if (!m_parts.band.isNull())
        painter.drawLine(QLineF(x, m_parts.band.top(), x, m_parts.band.bottom()));
    if (!m_isOnBand) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(Qt::white);
        painter.drawRect(cell.adjusted(-1, -1, 0, 0));
        painter.setPen(Qt::black);
        painter.drawRect(cell.adjusted(-2, -2, 1, 1));
    }
    PlotFrame beside = m_parts.cells;
    beside.area.moveTop(m_isOnBand ? m_parts.band.top() : cell.center().y() - (3 * fontMetrics().height()));
    paintReadout(painter, readout(), beside, x + std::min(cell.width() / 2, 30.0), rect(), colors);
}

} // namespace hws

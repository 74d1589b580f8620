#include "widgets/sheet/scatter_drawing.h"

#include "core/workspace/charts/plot_geometry.h"
#include "widgets/chart/axes.h"

#include <QPainter>

namespace hws {
namespace {

constexpr double dotRadius = 4.5;

Range paddedExtent(const Scatter& scatter, double Scatter::Point::* coordinate)
{
    std::optional<Range> extent;
    for (const Scatter::Trace& trace : scatter.traces) {
        for (const Scatter::Point& point : trace.points) {
            const Range own{point.*coordinate, point.*coordinate};
            const std::optional<Range>& interval = coordinate == &Scatter::Point::x ? point.xInterval : point.yInterval;
            extent = extent.value_or(own).united(interval.value_or(own));
        }
    }
    const Range range = widened(extent.value_or(Range()));
    if (scatter.isOverTime)
        return coordinate == &Scatter::Point::x ? range : Range{0, 1.08 * range.high};
    const double low = range.low - (0.08 * range.span());
    return {extent && extent->low > 0 ? std::max(low, 0.0) : low, range.high + (0.08 * range.span())};
}

QPen tracePen(const Scatter::Trace& trace)
{
    const QColor color(trace.color);
    if (trace.style != Scatter::Style::Points && trace.style != Scatter::Style::Dots)
        return {color, trace.points.size() > 400 ? 1 : 1.8,
                trace.style == Scatter::Style::Line ? Qt::SolidLine : Qt::DashLine};
    // A legend draws its keys as lines, and this pen leaves one dot in the middle of such a line.
    QPen pen(color, 2 * dotRadius, Qt::SolidLine, Qt::RoundCap);
    pen.setDashPattern({0.01, 4});
    pen.setDashOffset(2.9);
    return pen;
}

/// Right, left, above, below, and then the corners. Beside error bars the corners come first.
QList<QRectF> placesBeside(const QRectF& dot, QSizeF size, bool hasErrorBars)
{
    QList<QRectF> places;
    for (const QPoint side : {QPoint(1, 0), {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}}) {
        QRectF place(QPointF(), size);
        place.moveCenter(dot.center() + QPointF(side.x() * (((dot.width() + size.width()) / 2) + 3),
                                                side.y() * (((dot.height() + size.height()) / 2) + 1)));
        places << place;
    }
    if (hasErrorBars)
        std::rotate(places.begin(), places.begin() + 4, places.end());
    return places;
}

} // namespace

ScatterDrawing::ScatterDrawing(const Scatter& scatter)
    : m_scatter(scatter)
{
}

double ScatterDrawing::preferredHeight(const QFont& font, double /*width*/) const
{
    return (m_scatter.isOverTime ? 12 : 17) * std::ceil(QFontMetricsF(font).height());
}

double ScatterDrawing::comfortableWidth(const QFont& font) const
{
    return 24 * QFontMetricsF(font).height();
}

void ScatterDrawing::layOut(const QFont& font, QSizeF size, Overflow /*overflow*/)
{
    const QFontMetricsF metrics(font);
    std::vector<Legend::Entry> entries;
    for (const Scatter::Trace& trace : m_scatter.traces) {
        if (!trace.label.isEmpty())
            entries.push_back({trace.label, tracePen(trace)});
    }
    m_legend.emplace(entries, metrics, size.width(), 3);
    const QRectF area =
        QRectF(QPointF(), size)
            .adjusted(0, m_legend->height() + (m_scatter.bands.empty() ? 0 : metrics.height() - 4), 0, 0) -
        axisMargins(metrics);
    m_frame = {QRectF(area.topLeft(), area.size().expandedTo({1, 1})), paddedExtent(m_scatter, &Scatter::Point::x),
               paddedExtent(m_scatter, &Scatter::Point::y)};
    placeLabels(metrics);
}

void ScatterDrawing::paint(QPainter& painter, const ChartColors& colors) const
{
    if (m_scatter.elapsedTitle.isEmpty())
        paintXAxis(painter, m_frame, m_scatter.xTitle, colors);
    else
        paintXAxis(painter, m_frame, m_scatter.elapsedTitle, colors, TickStyle::MinutesAndHours);
    paintYAxis(painter, m_frame, m_scatter.yTitle, colors);
    painter.save();
    paintBands(painter, colors);
    painter.setRenderHint(QPainter::Antialiasing);
    m_legend->paint(painter, {}, colors);
    for (const Scatter::Trace& trace : m_scatter.traces) {
        if (trace.style == Scatter::Style::Points)
            continue;
        QPolygonF line;
        for (const Scatter::Point& point : trace.points)
            line << positionOf(point);
        if (trace.style == Scatter::Style::Dots) {
            painter.setPen(QPen(withAlpha(QColor(trace.color), 150), 3.5, Qt::SolidLine, Qt::RoundCap));
            painter.drawPoints(line);
        } else {
            painter.setPen(tracePen(trace));
            painter.drawPolyline(line);
        }
    }
    paintErrorBars(painter);
    painter.setPen(colors.background);
    for (size_t row = 0; row < m_scatter.traces.size(); ++row) {
        painter.setBrush(QColor(m_scatter.traces[row].color));
        for (size_t item = 0; item < spotCount(row); ++item)
            painter.drawEllipse(dotOf(m_scatter.traces[row].points[item]));
    }
    painter.setPen(colors.text);
    const double ascent = QFontMetricsF(painter.font()).ascent();
    for (const Label& label : m_labels)
        painter.drawText(label.bounds.topLeft() + QPointF(0, ascent), label.text);
    painter.restore();
}

size_t ScatterDrawing::spotCount(size_t row) const
{
    if (row == m_scatter.traces.size())
        return m_scatter.bands.size();
    const Scatter::Trace& trace = m_scatter.traces[row];
    return trace.style == Scatter::Style::Points ? trace.points.size() : 0;
}

std::optional<Spot> ScatterDrawing::spotAt(QPointF position) const
{
    std::optional<Spot> nearest;
    double least = 3 * dotRadius;
    for (size_t row = 0; row < m_scatter.traces.size(); ++row) {
        for (size_t item = 0; item < spotCount(row); ++item) {
            const double distance = QLineF(position, positionOf(m_scatter.traces[row].points[item])).length();
            if (distance < least) {
                least = distance;
                nearest = Spot{row, item};
            }
        }
    }
    for (size_t band = 0; band < m_scatter.bands.size() && !nearest; ++band) {
        if (boundsOf(m_scatter.bands[band]).contains(position))
            nearest = Spot{m_scatter.traces.size(), band};
    }
    return nearest;
}

Drawing::SpotDetails ScatterDrawing::details(Spot spot) const
{
    if (spot.row == m_scatter.traces.size()) {
        const Scatter::Band& band = m_scatter.bands[spot.item];
        return {boundsOf(band), band.label + u": "_s + quantityText(band.x.span(), u"s"_s), band.link};
    }
    const Scatter::Point& point = m_scatter.traces[spot.row].points[spot.item];
    return {dotOf(point).adjusted(-3, -3, 3, 3), point.tooltip, point.link};
}

QRectF ScatterDrawing::boundsOf(const Scatter::Band& band) const
{
    return QRectF(QPointF(m_frame.xOf(band.x.low), m_frame.area.top()),
                  QPointF(m_frame.xOf(band.x.high), m_frame.area.bottom())) &
           m_frame.area;
}

void ScatterDrawing::paintErrorBars(QPainter& painter) const
{
    const auto paintBar = [&](QPointF from, QPointF to, QPointF cap) {
        const QLineF bar(m_frame.positionOf(from), m_frame.positionOf(to));
        painter.drawLines(QList{bar, QLineF(bar.p1() - cap, bar.p1() + cap), QLineF(bar.p2() - cap, bar.p2() + cap)});
    };
    for (const Scatter::Trace& trace : m_scatter.traces) {
        painter.setPen(QPen(QColor(trace.color), 1.2));
        for (const Scatter::Point& point : trace.points) {
            if (point.xInterval)
                paintBar({point.xInterval->low, point.y}, {point.xInterval->high, point.y}, {0, 3});
            if (point.yInterval)
                paintBar({point.x, point.yInterval->low}, {point.x, point.yInterval->high}, {3, 0});
        }
    }
}

void ScatterDrawing::paintBands(QPainter& painter, const ChartColors& colors) const
{
    const QFontMetricsF metrics(painter.font());
    for (const Scatter::Band& band : m_scatter.bands) {
        const QRectF bounds = boundsOf(band);
        const QRectF caption(bounds.left(), bounds.top() - metrics.height() - 2, bounds.width(), metrics.height() + 2);
        painter.fillRect(bounds, withAlpha(QColor(band.color), 24));
        painter.fillRect(caption, withAlpha(QColor(band.color), 80));
        painter.setPen(colors.text);
        // A letter or two before an ellipsis say nothing.
        if (caption.width() > std::min(metrics.horizontalAdvance(band.label) + 4, 4 * metrics.height()))
            painter.drawText(caption, Qt::AlignCenter | Qt::TextDontClip,
                             metrics.elidedText(printable(band.label), Qt::ElideRight, caption.width() - 4));
    }
}

QRectF ScatterDrawing::dotOf(const Scatter::Point& point) const
{
    return {positionOf(point) - QPointF(dotRadius, dotRadius), QSizeF(2 * dotRadius, 2 * dotRadius)};
}

void ScatterDrawing::placeLabels(const QFontMetricsF& metrics)
{
    // A plot has room for fewer, and each try looks at every point.
    constexpr size_t mostTried = 200;
    std::vector<QRectF> taken;
    std::vector<const Scatter::Point*> labelled;
    for (size_t row = 0; row < m_scatter.traces.size(); ++row) {
        for (size_t item = 0; item < spotCount(row); ++item) {
            const Scatter::Point& point = m_scatter.traces[row].points[item];
            taken.push_back(dotOf(point));
            if (!point.label.isEmpty() && labelled.size() < mostTried)
                labelled.push_back(&point);
        }
    }
    const auto isFree = [&](const QRectF& place) {
        return m_frame.area.contains(place) &&
               std::ranges::none_of(taken, [&place](const QRectF& other) { return other.intersects(place); });
    };
    m_labels.clear();
    for (const Scatter::Point* point : labelled) {
        const QString text = metrics.elidedText(printable(point->label), Qt::ElideMiddle, m_frame.area.width() / 2);
        const QList<QRectF> places = placesBeside(dotOf(*point), {metrics.horizontalAdvance(text), metrics.height()},
                                                  point->xInterval.has_value());
        if (const auto place = std::ranges::find_if(places, isFree); place != places.end()) {
            m_labels.push_back({*place, text});
            taken.push_back(place->adjusted(-3, 0, 3, 0));
        }
    }
}

} // namespace hws

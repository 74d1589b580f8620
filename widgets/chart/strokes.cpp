#include "widgets/chart/strokes.h"

#include "core/workspace/charts/plot_geometry.h"

#include <array>
#include <cmath>

namespace hws {
namespace {

QPointF pointAtTime(QPointF from, QPointF to, double time)
{
    return {time, std::lerp(from.y(), to.y(), (time - from.x()) / (to.x() - from.x()))};
}

/// Only the first and the last point can lie outside.
QList<QPointF> cutToTime(QList<QPointF> line, Range time)
{
    if (line.isEmpty() || line.last().x() < time.low || line.first().x() > time.high)
        return {};
    if (line.first().x() < time.low)
        line.first() = pointAtTime(line[0], line[1], time.low);
    if (line.last().x() > time.high)
        line.last() = pointAtTime(line[line.size() - 2], line.last(), time.high);
    return line;
}

Stroke strokeOf(const Curve& curve, Range time, double width, double pixelRatio, bool isOneOfMany)
{
    constexpr double roomForDot = 12;
    std::vector<QList<QPointF>> lines = reduceToPixels(curve, time, std::max(1, qRound(width * pixelRatio)));
    double points = 0;
    double coveredTime = 0;
    for (const QList<QPointF>& line : lines) {
        points += static_cast<double>(line.size());
        coveredTime += line.isEmpty() ? 0 : line.last().x() - line.first().x();
    }
    const double spacing = width * std::min(1.0, coveredTime / time.span()) / std::max(1.0, points - 1);

    const bool isDense = spacing < 1 && points > 100;
    // A thin line shows more of a crowded chart, and Qt draws it many times faster.
    const bool isThin = isOneOfMany || isDense;
    Stroke stroke{.pen = curvePen(curve, isThin ? 1 : 1.6), .isDense = isDense};
    for (QList<QPointF>& line : lines) {
        if ((!isThin && spacing >= roomForDot) || (!line.isEmpty() && line.first() == line.last())) {
            std::copy_if(line.cbegin(), line.cend(), std::back_inserter(stroke.dots),
                         [time](QPointF point) { return time.contains(point.x()); });
        }
        line = cutToTime(std::move(line), time);
        if (line.size() > 1)
            stroke.lines.push_back(std::move(line));
    }
    return stroke;
}

} // namespace

QPen curvePen(const Curve& curve, double width)
{
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DashDotLine, Qt::DashDotDotLine};
    return {QColor(curve.color), width, styles[static_cast<size_t>(curve.dash) % styles.size()], Qt::SquareCap,
            Qt::BevelJoin};
}

std::vector<Stroke> strokesOf(const Plot& plot, Range time, double width, double pixelRatio)
{
    constexpr size_t manyCurves = 12;
    std::vector<Stroke> strokes;
    strokes.reserve(plot.curves.size());
    for (const Curve& curve : plot.curves)
        strokes.push_back(strokeOf(curve, time, width, pixelRatio, plot.curves.size() > manyCurves));
    return strokes;
}

Range fittingValues(const std::vector<Stroke>& strokes)
{
    std::optional<Range> values;
    const auto include = [&values](const QList<QPointF>& points) {
        for (const QPointF point : points) {
            const Range value{point.y(), point.y()};
            values = values ? values->united(value) : value;
        }
    };
    for (const Stroke& stroke : strokes) {
        include(stroke.dots);
        std::ranges::for_each(stroke.lines, include);
    }
    const Range fitted = widened(values.value_or(Range{0, 1}));
    const double room = fitted.span() * 0.06;
    return {fitted.low - room, fitted.high + room};
}

} // namespace hws

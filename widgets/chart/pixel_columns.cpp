#include "widgets/chart/pixel_columns.h"

#include "widgets/common/theme.h"

#include <QPainter>

#include <cmath>
#include <numeric>
#include <utility>

namespace hws {
namespace {

/// The pixels at its ends are blended, which keeps a slope smooth.
void fillBar(QPainter& painter, int left, int width, Range height, const QColor& color)
{
    const auto top = static_cast<int>(std::ceil(height.low));
    const auto bottom = std::max(top, static_cast<int>(height.high));
    painter.fillRect(left, top - 1, width, 1, withAlpha(color, qRound(255 * (top - height.low))));
    painter.fillRect(left, top, width, bottom - top, color);
    painter.fillRect(left, bottom, width, 1, withAlpha(color, qRound(255 * std::max(0.0, height.high - bottom))));
}

/// Between its dashes a dense curve is pale and not missing, or a spike could hide there.
bool isInDash(const QList<qreal>& dashes, double position)
{
    position = std::fmod(position, std::accumulate(dashes.begin(), dashes.end(), 0.0));
    qsizetype part = 0;
    for (; part < dashes.size() && position >= dashes[part]; ++part)
        position -= dashes[part];
    return part % 2 == 0;
}

} // namespace

std::vector<std::optional<Range>> coveredHeights(const PlotFrame& frame, const std::vector<QList<QPointF>>& lines)
{
    std::vector<std::optional<Range>> columns(static_cast<size_t>(frame.area.width()) + 1);
    const auto columnOf = [&](double x) {
        return std::min(static_cast<size_t>(std::max(0.0, x - frame.area.left())), columns.size() - 1);
    };
    const auto cover = [&columns](size_t column, double y) {
        columns[column] = columns[column].value_or(Range{y, y}).united({y, y});
    };
    for (const QList<QPointF>& line : lines) {
        QPointF from = frame.positionOf(line.first());
        size_t last = columnOf(from.x());
        for (const QPointF point : line) {
            const QPointF to = frame.positionOf(point);
            for (size_t column = std::exchange(last, columnOf(to.x())); column < last; ++column) {
                const double border = frame.area.left() + static_cast<double>(column + 1);
                const double y = std::lerp(from.y(), to.y(), (border - from.x()) / (to.x() - from.x()));
                cover(column, y);
                cover(column + 1, y);
            }
            cover(last, to.y());
            from = to;
        }
    }
    return columns;
}

void paintPixelColumns(QPainter& painter, const PlotFrame& frame, const Stroke& stroke)
{
    const QTransform toDevice = painter.deviceTransform();
    const PlotFrame pixels{toDevice.mapRect(frame.area), frame.time, frame.values};
    const double reach = 0.65 * std::max(1.0, toDevice.m11());
    const int width = std::max(1, static_cast<int>(toDevice.m11()));

    const QList<qreal> dashes = stroke.pen.dashPattern();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setWorldTransform(toDevice.inverted(), true);
    int left = qRound(pixels.area.left()) - (width / 2);
    for (const std::optional<Range>& covered : coveredHeights(pixels, stroke.lines)) {
        if (covered) {
            const Range height{std::max(covered->low - reach, pixels.area.top()),
                               std::min(covered->high + reach, pixels.area.bottom())};
            if (height.span() > 0)
                fillBar(painter, left, width, height,
                        withAlpha(stroke.pen.color(), isInDash(dashes, left / (2 * toDevice.m11())) ? 255 : 70));
        }
        ++left;
    }
    painter.restore();
}

} // namespace hws

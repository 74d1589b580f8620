#include "widgets/heatmap/cell_layer.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>
#include <map>

namespace hws {
namespace {

constexpr int shadeCount = 512;

size_t indexAt(double share, size_t count)
{
    return static_cast<size_t>(std::clamp(share * static_cast<double>(count), 0.0, static_cast<double>(count - 1)));
}

} // namespace

CellLayer::CellLayer(std::shared_ptr<const Heatmap> heatmap, const HeatmapOptions& options)
    : m_heatmap(std::move(heatmap))
    , m_amplify(static_cast<size_t>(std::max(options.amplify, 0)))
    , m_colorMap(heatmapColorMap(*m_heatmap, options))
    , m_positions(colorPositions(*m_heatmap, options.amplify))
{
    for (int shade = 0; shade <= shadeCount; ++shade)
        m_shades.push_back(QColor(m_colorMap.at(static_cast<double>(shade) / shadeCount)).rgb());
}

void CellLayer::paint(QPainter& painter, const QRectF& area, const ChartColors& colors) const
{

    if (std::ranges::any_of(m_positions, [](float position) { return std::isnan(position); }))
        paintHatching(painter, area, colors);
    if (painter.paintEngine()->type() == QPaintEngine::Raster) {
        const QSizeF pixels = painter.deviceTransform().mapRect(area).size();
        painter.drawImage(area, image(QSize(qFloor(pixels.width()), qFloor(pixels.height()))));
    } else if (suitsShapes(area)) {
        paintAsShapes(painter, area);
    } else {
        // Viewers blur an image as they enlarge it, so it is enlarged here.
        const QSize pixels = (area.size() * 3).toSize();
        painter.drawImage(area, image(pixels / 2).scaled(pixels));
    }
}

bool CellLayer::paintValues(QPainter& painter, const QRectF& area, const ChartColors& colors) const
{
    const QSizeF room = boundsOf({}, area).size();
    const QFontMetricsF usual(painter.font());
    const double scale = std::min({1.0, room.height() / usual.ascent(), room.width() / valueWidth(usual)});
    if (scale < 0.6)
        return false;

    painter.save();
    QFont font = painter.font();
    font.setPixelSize(qFloor(QFontInfo(font).pixelSize() * scale));
    painter.setFont(font);
    const QFontMetricsF metrics(font);
    for (size_t row = 0; row < m_heatmap->rows.size(); ++row) {
        for (size_t column = 0; column < m_heatmap->columnCount(); ++column) {
            const QString text = shortCellText(*m_heatmap, m_heatmap->cell(row, column));
            const QRgb color = colorOf({row, column});
            painter.setPen(qAlpha(color) == 0 ? colors.text : textColorOn(QColor(color)));
            painter.drawText(boundsOf({row, column}, area).center() +
                                 QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2),
                             text);
        }
    }
    painter.restore();
    return true;
}

QRectF CellLayer::boundsOf(HeatmapCell cell, const QRectF& area) const
{
    const double width = area.width() / static_cast<double>(m_heatmap->columnCount());
    const double height = area.height() / static_cast<double>(m_heatmap->rows.size());
    return {area.left() + (static_cast<double>(cell.column) * width),
            area.top() + (static_cast<double>(cell.row) * height), width, height};
}

HeatmapCell CellLayer::cellAt(QPointF position, const QRectF& area) const
{
    const size_t rows = m_heatmap->rows.size();
    const auto under = [&](QPointF point) {
        return HeatmapCell{indexAt((point.y() - area.top()) / area.height(), rows),
                           indexAt((point.x() - area.left()) / area.width(), m_heatmap->columnCount())};
    };
    const QSizeF size = boundsOf({}, area).size();
    const bool areRowsThin = size.height() < 3;
    const QPointF slack(size.width() < 1 ? 1 : 0, areRowsThin ? 1 : 0);
    const size_t reach = m_amplify;
    const HeatmapCell first = under(position - slack);
    const HeatmapCell last = under(position + slack);
    const HeatmapCell striking = mostStriking({first.row - std::min(first.row, reach), first.column},
                                              {std::min(last.row + reach + 1, rows), last.column + 1});
    return m_heatmap->cell(striking.row, striking.column) ==
                   m_heatmap->cell(under(position).row, under(position).column)
               ? under(position)
               : striking;
}

double CellLayer::valueWidth(const QFontMetricsF& metrics)
{
    return metrics.horizontalAdvance(u"-00.0M"_s);
}

HeatmapCell CellLayer::mostStriking(HeatmapCell first, HeatmapCell end) const
{
    const Heatmap& heatmap = *m_heatmap;
    HeatmapCell chosen = first;
    double farthest = -1;
    for (size_t row = first.row; row < end.row; ++row) {
        for (size_t column = first.column; column < end.column; ++column) {
            const double usual = heatmap.isIo || heatmap.isDifference ? 0 : heatmap.band.median[column];
            // NaN is never the farthest.
            if (const double distance = std::abs(heatmap.cell(row, column) - usual); distance > farthest) {
                farthest = distance;
                chosen = {row, column};
            }
        }
    }
    return chosen;
}

QRgb CellLayer::colorOf(HeatmapCell cell) const
{
    const float position = m_positions[(cell.row * m_heatmap->columnCount()) + cell.column];
    return std::isnan(position) ? 0 : m_shades[indexAt(position, m_shades.size())];
}

QImage CellLayer::image(QSize most) const
{
    const size_t rows = m_heatmap->rows.size();
    const size_t columns = m_heatmap->columnCount();
    const size_t height = std::min(rows, static_cast<size_t>(std::max(most.height(), 1)));
    const size_t width = std::min(columns, static_cast<size_t>(std::max(most.width(), 1)));
    QImage image(static_cast<int>(width), static_cast<int>(height), QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw std::bad_alloc();
    for (size_t y = 0; y < height; ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(static_cast<int>(y)));
        for (size_t x = 0; x < width; ++x)
            line[x] = colorOf(mostStriking({y * rows / height, x * columns / width},
                                           {(y + 1) * rows / height, (x + 1) * columns / width}));
    }
    return image;
}

bool CellLayer::suitsShapes(const QRectF& area) const
{
    constexpr size_t fewCells = 5000;
    constexpr size_t mostCells = 100'000;
    // Among many smaller cells, only the image keeps a striking one in sight.
    constexpr double smallestSide = 1.5;
    const QSizeF cell = boundsOf({}, area).size();
    return m_positions.size() <= (std::min(cell.width(), cell.height()) < smallestSide ? fewCells : mostCells);
}

void CellLayer::paintAsShapes(QPainter& painter, const QRectF& area) const
{
    // Each shape reaches into its neighbours, or a viewer's antialiasing would show seams.
    const QSizeF reach = (boundsOf({}, area).size() / 5).boundedTo({0.4, 0.4});
    // A vector file repeats the whole style at each change of colour.
    std::map<QRgb, QList<QRectF>> shapesByColor;
    for (size_t row = 0; row < m_heatmap->rows.size(); ++row) {
        for (size_t column = 0; column < m_heatmap->columnCount();) {
            const QRgb color = colorOf({row, column});
            QRectF bounds = boundsOf({row, column}, area);
            for (++column; column < m_heatmap->columnCount() && colorOf({row, column}) == color; ++column)
                bounds |= boundsOf({row, column}, area);
            if (qAlpha(color) != 0)
                shapesByColor[color] << bounds.adjusted(-reach.width(), -reach.height(), reach.width(), reach.height());
        }
    }
    painter.setPen(Qt::NoPen);
    for (const auto& [color, shapes] : shapesByColor) {
        painter.setBrush(QColor(color));
        painter.drawRects(shapes);
    }
}

void paintHatching(QPainter& painter, const QRectF& area, const ChartColors& colors)
{
    constexpr int pitch = 7;
    QList<QLineF> lines;
    for (int reach = pitch; reach < area.width() + area.height(); reach += pitch) {
        const double across = std::min<double>(reach, area.width() - 1);
        const double down = std::min<double>(reach, area.height() - 1);
        if (reach - across <= down)
            lines << QLineF(across, reach - across, reach - down, down).translated(area.topLeft());
    }
    painter.setPen(mixed(colors.background, colors.text, 0.16F));
    painter.drawLines(lines);
}

} // namespace hws

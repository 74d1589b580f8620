#pragma once

#include "core/workspace/heatmap/picture.h"
#include "widgets/common/theme.h"

#include <QRectF>

#include <memory>

class QFontMetricsF;
class QImage;
class QPainter;

namespace hws {

struct HeatmapCell {
    size_t row = 0;
    size_t column = 0;

    bool operator==(const HeatmapCell&) const = default;
};

/// The coloured grid of a heatmap. Where several cells share a pixel, it shows the most striking of them, so that no
/// odd row and no burst is lost.
class CellLayer
{
public:
    CellLayer(std::shared_ptr<const Heatmap> heatmap, const HeatmapOptions& options);

    const ColorMap& colorMap() const { return m_colorMap; }

    void paint(QPainter& painter, const QRectF& area, const ChartColors& colors) const;
    /// Returns false, and writes nothing, where the cells are too small.
    bool paintValues(QPainter& painter, const QRectF& area, const ChartColors& colors) const;

    QRectF boundsOf(HeatmapCell cell, const QRectF& area) const;
    /// Among rows that are too thin to aim at, or thickened, it is the cell whose colour shows there.
    HeatmapCell cellAt(QPointF position, const QRectF& area) const;

    /// What a cell needs to hold its value.
    static double valueWidth(const QFontMetricsF& metrics);

private:
    /// Of the block from `first` up to, and without, `end`.
    HeatmapCell mostStriking(HeatmapCell first, HeatmapCell end) const;
    /// Transparent for an empty cell.
    QRgb colorOf(HeatmapCell cell) const;
    /// A pixel for each cell, but no larger than `most`.
    QImage image(QSize most) const;
    /// In a vector file; otherwise it gets an image.
    bool suitsShapes(const QRectF& area) const;
    void paintAsShapes(QPainter& painter, const QRectF& area) const;

    std::shared_ptr<const Heatmap> m_heatmap;
    size_t m_amplify;
    ColorMap m_colorMap;
    std::vector<QRgb> m_shades;
    std::vector<float> m_positions;
};

/// The look of an empty cell, which no colour map has.
void paintHatching(QPainter& painter, const QRectF& area, const ChartColors& colors);

} // namespace hws

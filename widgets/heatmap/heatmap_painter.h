#pragma once

#include "widgets/chart/plot_frame.h"
#include "widgets/export/exporter.h"
#include "widgets/heatmap/cell_layer.h"

namespace hws {

/// Where the parts of a heatmap went.
struct HeatmapLayout {
    /// The cells, on the time axis.
    PlotFrame cells;
    /// Null where one row, or a low picture, leaves the band chart out.
    QRectF band;

    /// Both, and what lies between them.
    QRectF timeArea() const { return cells.area | band; }
};

/// Paints a heatmap over its band chart, in the same way on the screen and into an export. A copy is cheap.
class HeatmapPainter
{
public:
    HeatmapPainter(Heatmap heatmap, const HeatmapOptions& options);

    const Heatmap& heatmap() const { return *m_heatmap; }
    const CellLayer& cells() const { return *m_cells; }

    /// With its title and its notes. Uses the painter's font.
    HeatmapLayout paint(QPainter& painter, const QRectF& target, const ChartColors& colors) const;
    Exportable exportable() const;

private:
    HeatmapLayout layOut(const QRectF& target, const QFontMetricsF& metrics) const;
    void paintRowLabels(QPainter& painter, const QRectF& area, double left, const ChartColors& colors) const;
    void paintEvents(QPainter& painter, const HeatmapLayout& layout, double top, const ChartColors& colors) const;

    std::shared_ptr<const Heatmap> m_heatmap;
    std::shared_ptr<const CellLayer> m_cells;
    bool m_showsValues;
};

/// The number of time bins that suits a picture of this width.
int fittingTimeBins(double width, const QFont& font, const HeatmapOptions& options);

/// Workspace::heatmap as an image, for the command line. Throws Error.
void writeHeatmapImage(const Workspace& workspace, const Catalog& catalog, const ImageOptions& image,
                       QIODevice& output);

} // namespace hws

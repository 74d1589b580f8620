#pragma once

#include "core/export/plot_data.h"
#include "widgets/chart/curve_layer.h"
#include "widgets/chart/state_strips.h"
#include "widgets/export/exporter.h"

namespace hws {

enum class PlotStyle {
    /// Small, with a short legend.
    Card,
    Expanded,
    /// It stands alone, so it has a title.
    Figure,
};

/// Paints a plot in the same way on the screen and into an export.
class PlotPainter
{
public:
    void setPlot(Plot plot);
    const Plot& plot() const { return m_plot; }
    const std::vector<EventMark>& events() const { return m_events; }

    /// Uses the painter's font. Without `values`, the y axis fits what is visible. Returns where the data went.
    PlotFrame paint(QPainter& painter, const QRectF& target, Range time, std::optional<Range> values, PlotStyle style,
                    const ChartColors& colors);

private:
    std::vector<Legend::Entry> legendEntries() const;
    void paintData(QPainter& painter, PlotFrame& frame, std::optional<Range> values, const ChartColors& colors);

    Plot m_plot;
    std::vector<EventMark> m_events;
    StateStrips m_strips;
    CurveLayer m_curves;
};

/// `wholeTime` is shown unless the time is zoomed.
Picture plotPicture(const Plot& plot, const PlotZoom& zoom, Range wholeTime);
Exportable plotExportable(const Plot& plot, const PlotZoom& zoom, Range wholeTime);

} // namespace hws

#pragma once

#include "core/workspace/charts/plot_geometry.h"
#include "widgets/chart/legend.h"
#include "widgets/chart/plot_frame.h"

#include <QHash>

namespace hws {

/// A plot of state series: a strip of coloured, named stretches for each curve.
class StateStrips
{
public:
    StateStrips() = default;
    explicit StateStrips(const Plot& plot);

    /// Each state once.
    const std::vector<Legend::Entry>& legendEntries() const { return m_legendEntries; }

    /// `plot` is the one that the strips were made for.
    void paint(QPainter& painter, const Plot& plot, const PlotFrame& frame, const ChartColors& colors) const;

    void paintStrip(QPainter& painter, const Curve& curve, const PlotFrame& strip) const;

private:
    QHash<QString, QColor> m_colors;
    std::vector<Legend::Entry> m_legendEntries;
};

} // namespace hws

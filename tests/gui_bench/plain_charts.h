#pragma once

#include "core/workspace/charts/plot.h"

#include <QWidget>

namespace hws::bench {

/// The baseline: a QChartView for each plot, as it comes, that is given every point.
class PlainCharts : public QWidget
{
public:
    void add(const Plot& plot, const QRect& geometry);
    void zoom(Range time);
};

} // namespace hws::bench

#pragma once

#include "widgets/chart/plot_frame.h"
#include "widgets/chart/strokes.h"

#include <memory>

class QPainter;

namespace hws {

/// With QPainter alone, and so on any thread.
void paintStroke(QPainter& painter, const PlotFrame& frame, const Stroke& stroke);

/// Draws a plot's curves, with a QChart unless they are dense. The QChart is given no text: QtCharts reads every label
/// as HTML, follows the locale, and sizes its plot area by its labels, so that the areas of a column would not line up.
class CurveLayer
{
public:
    CurveLayer();
    ~CurveLayer();

    void paint(QPainter& painter, const PlotFrame& frame, const std::vector<Stroke>& strokes);

private:
    class Chart;
    std::unique_ptr<Chart> m_chart;
};

} // namespace hws

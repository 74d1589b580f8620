#pragma once

#include "core/workspace/charts/plot.h"

#include <QPen>

namespace hws {

/// What is drawn of one curve, in seconds and the curve's unit.
struct Stroke {
    QPen pen;
    /// It has more points than the plot has room to tell apart.
    bool isDense = false;
    /// The unbroken stretches, cut at the ends of the visible time.
    std::vector<QList<QPointF>> lines;
    /// The samples that get a dot: all of a sparse curve, and otherwise those that no line reaches.
    QList<QPointF> dots;
};

QPen curvePen(const Curve& curve, double width);

/// For a plot area that is `width` wide, with `pixelRatio` device pixels to each unit of that.
std::vector<Stroke> strokesOf(const Plot& plot, Range time, double width, double pixelRatio);

/// Holds all the strokes, with some room above and below.
Range fittingValues(const std::vector<Stroke>& strokes);

} // namespace hws

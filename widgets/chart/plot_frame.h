#pragma once

#include "core/model/range.h"

#include <QRectF>

namespace hws {

/// Where a plot's data lies on the surface that it is painted on.
struct PlotFrame {
    QRectF area;
    Range time{0, 1};
    Range values{0, 1};
    Range rightValues{0, 1};

    PlotFrame ofSide(bool isRight) const { return {area, time, isRight ? rightValues : values}; }
    double xOf(double seconds) const { return area.left() + ((seconds - time.low) / time.span() * area.width()); }
    double yOf(double value) const { return area.bottom() - ((value - values.low) / values.span() * area.height()); }
    QPointF positionOf(QPointF point) const { return {xOf(point.x()), yOf(point.y())}; }
    double timeAt(double x) const { return time.low + ((x - area.left()) / area.width() * time.span()); }
    double valueAt(double y) const { return values.low + ((area.bottom() - y) / area.height() * values.span()); }
    QPointF nearestInside(QPointF point) const
    {
        return {std::max(area.left(), std::min(point.x(), area.right())),
                std::max(area.top(), std::min(point.y(), area.bottom()))};
    }
};

} // namespace hws

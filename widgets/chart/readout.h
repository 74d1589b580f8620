#pragma once

#include "widgets/chart/plot_painter.h"

namespace hws {

/// The real samples at the cursor.
struct Readout {
    struct Line {
        QString text;
        /// Invalid for a line that belongs to no curve.
        QColor color;
        /// Where the sample is drawn.
        std::optional<QPointF> position;
    };

    std::vector<Line> lines;
};

/// The rounded value of each curve. Given the pointer's height, it gives exact values, times and nearby events, and
/// picks the samples that are drawn nearest to the pointer, so that a spike of one sample among thousands can be read.
Readout readoutAt(const PlotPainter& chart, const PlotFrame& frame, double time, std::optional<double> pointerY);

/// A box beside `x`, and a ring round each sample.
void paintReadout(QPainter& painter, const Readout& readout, const PlotFrame& frame, double x, const QRectF& bounds,
                  const ChartColors& colors);

} // namespace hws

#pragma once

#include "core/workspace/plot_geometry.h"
#include "widgets/chart/plot_frame.h"
#include "widgets/common/theme.h"

#include <span>

class QFontMetricsF;
class QPainter;

namespace hws {

struct EventLabel {
    QRectF box;
    QString text;
    QColor color;
    /// Where its line is, which is at one side of the box.
    double lineX = 0;
};

/// Those of `events`, which are in time order, that lie within `time`.
std::span<const EventMark> eventsWithin(const std::vector<EventMark>& events, Range time);

/// Gives a label to as many events as have room for one. No two boxes overlap, and all lie in the plot area.
std::vector<EventLabel> layOutEventLabels(std::span<const EventMark> events, const PlotFrame& frame,
                                          const QFontMetricsF& metrics, Qt::Orientation orientation);

void paintEventLines(QPainter& painter, std::span<const EventMark> events, const PlotFrame& frame);
void paintEventLabels(QPainter& painter, const std::vector<EventLabel>& labels, Qt::Orientation orientation,
                      const ChartColors& colors);

} // namespace hws

#pragma once

#include "core/workspace/charts/plot_geometry.h"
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
};

/// Those of `events`, which are in time order, that lie within `time`.
std::span<const EventMark> eventsWithin(const std::vector<EventMark>& events, Range time);

/// Gives a label to as many events as have room for one, in a line above the plot area, where none covers a curve.
std::vector<EventLabel> layOutEventLabels(std::span<const EventMark> events, const PlotFrame& frame,
                                          const QFontMetricsF& metrics);

void paintEventLines(QPainter& painter, std::span<const EventMark> events, const PlotFrame& frame);
void paintEventLabels(QPainter& painter, const std::vector<EventLabel>& labels, const ChartColors& colors);

} // namespace hws

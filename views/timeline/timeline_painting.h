#pragma once

#include "views/timeline/timeline_layout.h"
#include "widgets/common/theme.h"

class QPainter;

namespace hws {

/// All that stays while the pointer moves. It gives each row of the layout its values.
void paintTimeline(QPainter& painter, const TimelineModel& model, TimelineLayout& layout, const ChartColors& colors);

/// Where a finding shows on its track.
QRectF findingBounds(const TrackMark& mark, const PlotFrame& frame);

/// The top left corner of the text in a row's label.
QPointF labelStart(const TimelineLayout::Row& row);

} // namespace hws

#pragma once

#include "views/timeline/timeline_model.h"
#include "widgets/chart/plot_frame.h"

class QFontMetricsF;

namespace hws {

constexpr int lowestTrack = 26;
constexpr int highestTrack = 600;

/// Where the parts of the Timeline lie, at one size, zoom and scroll position.
struct TimelineLayout {
    struct Row {
        TrackRow row;
        /// Across the whole width.
        QRectF bounds;
        /// The part of it that nothing covers.
        QRectF shown;
        /// Its values are known once it has been drawn.
        PlotFrame frame;

        PlotFrame laneFrame(size_t lane) const
        {
            return {QRectF(frame.area.left(), bounds.top() + 3 + double(lane) * lowestTrack, frame.area.width(),
                           lowestTrack - 5),
                    frame.time};
        }
        QRectF pinButton(double labelWidth) const { return {labelWidth - 22, bounds.top() + 3, 20, 20}; }
    };

    TimelineLayout() = default;
    TimelineLayout(const TimelineModel& model, QSizeF size, const QFontMetricsF& metrics, Range time, int scrolled);

    const Row* rowAt(double y) const;

    double labelWidth = 0;
    PlotFrame overview;
    PlotFrame ruler;
    std::vector<PlotFrame> lanes;
    std::vector<PlotFrame> logs;
    /// Without height while there are none.
    PlotFrame notes;
    /// All below the lanes.
    PlotFrame tracks;
    /// Those on screen.
    std::vector<Row> rows;
    int scrollRange = 0;
};

} // namespace hws

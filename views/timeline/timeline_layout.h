#pragma once

#include "views/timeline/timeline_model.h"
#include "widgets/chart/legend.h"
#include "widgets/chart/plot_frame.h"

class QFontMetricsF;

namespace hws {

constexpr int lowestTrack = 26;
constexpr int highestTrack = 1200;
constexpr double legendMargin = 6;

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
    /// Without height where there is no time of day.
    PlotFrame clock;
    std::vector<PlotFrame> lanes;
    /// What each of those holds at this zoom.
    std::vector<Lane> shownLanes;
    std::vector<PlotFrame> logs;
    /// One for each row of notes.
    std::vector<PlotFrame> notes;
    /// All below the lanes.
    PlotFrame tracks;
    /// Those on screen.
    std::vector<Row> rows;
    /// Of those, below them.
    std::optional<Legend> legend;
    int scrollRange = 0;

private:
    void placeRows(const TimelineModel& model, double width, int line, int scrolled);
};

} // namespace hws

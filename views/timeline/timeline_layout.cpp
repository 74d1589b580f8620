#include "views/timeline/timeline_layout.h"

#include "core/workspace/charts/plot_geometry.h"
#include "widgets/tracks/track_drawing.h"
#include "widgets/tracks/track_legend.h"

#include <QFontMetricsF>

#include <cmath>

namespace hws {
namespace {

/// The tracks whose height nobody has chosen share the room that the others leave.
std::vector<int> trackHeights(const TimelineModel& model, double room, int line)
{
    std::vector<int> heights;
    heights.reserve(model.rows().size());
    for (const TrackRow& row : model.rows()) {
        const auto chosen = model.workspace.tracks.heights.find(row.track->id);
        if (row.track->isLow())
            heights.push_back(lowestTrack * std::max(1, int(model.contentOf(*row.track).lanes.size())));
        else if (chosen == model.workspace.tracks.heights.end())
            heights.push_back(0);
        else
            heights.push_back(std::clamp(chosen->second, lowestTrack, highestTrack));
        room -= heights.back();
    }
    const double share = room / double(std::max<std::ptrdiff_t>(std::ranges::count(heights, 0), 1));
    std::ranges::replace(heights, 0, std::clamp(int(share), 3 * line + 4, highestTrack));
    return heights;
}

} // namespace

TimelineLayout::TimelineLayout(const TimelineModel& model, QSizeF size, const QFontMetricsF& metrics, Range time,
                               int scrolled)
{
    const double line = std::ceil(metrics.height());
    labelWidth = std::floor(std::min(15 * line, size.width() / 3));
    const double left = labelWidth + 3 * line;
    double top = 4;
    const auto take = [&](double height, double gap) {
        top += height + gap;
        return PlotFrame{QRectF(left, top - height - gap, std::max(1.0, size.width() - left - 10), height), time};
    };
    overview = take(2 * line - 4, 2);
    overview.time = widened(model.catalog.timeRange);
    clock = take(model.clock() ? line + 1 : 0, 0);
    ruler = take(line + 6, 2);
    for (const Lane& lane : model.lanes()) {
        lanes.push_back(take(line + 3, 2));
        shownLanes.push_back(laneWithin(lane, time, ruler.area.width()));
    }
    for (size_t log = 0; log < model.logs().size(); ++log)
        logs.push_back(take(line, 2));
    notes.resize(noteRowCount(model.workspace.notes));
    std::ranges::generate(notes, [&] { return take(line + 3, 2); });
    take(0, 1);
    tracks = take(std::max(1.0, size.height() - top), 0);

    placeRows(model, size.width(), int(line), scrolled);
    TrackLegend keys;
    for (const Row& row : rows)
        keys.add(row.row.track->title, model.contentOf(*row.row.track));
    constexpr int mostLegendRows = 3;
    legend.emplace(keys.entries(), metrics, size.width() - 2 * legendMargin, mostLegendRows);
    if (legend->height() > 0) {
        tracks.area.setHeight(std::max(1.0, tracks.area.height() - legend->height() - legendMargin));
        placeRows(model, size.width(), int(line), scrolled);
    }
}

void TimelineLayout::placeRows(const TimelineModel& model, double width, int line, int scrolled)
{
    rows.clear();
    const std::vector<int> heights = trackHeights(model, tracks.area.height(), line);
    double frozen = 0;
    for (size_t row = 0; row < heights.size() && model.rows()[row].isPinned; ++row)
        frozen += heights[row];
    // Pinned tracks stay in place, as long as they leave room for the others.
    frozen = frozen > 0.7 * tracks.area.height() ? 0 : frozen;
    double y = 0;
    for (size_t row = 0; row < heights.size(); y += heights[row++]) {
        const bool scrolls = y >= frozen;
        const QRectF bounds(0, tracks.area.top() + y - (scrolls ? scrolled : 0), width, heights[row]);
        const QRectF shown = bounds & QRectF(QPointF(0, tracks.area.top() + (scrolls ? frozen : 0)),
                                             QPointF(width, tracks.area.bottom()));
        if (!shown.isEmpty())
            rows.push_back(
                {model.rows()[row], bounds, shown,
                 PlotFrame{QRectF(tracks.area.left(), bounds.top() + 4, tracks.area.width(), bounds.height() - 7),
                           tracks.time}});
    }
    scrollRange = std::max(0, int(y - tracks.area.height()));
}

const TimelineLayout::Row* TimelineLayout::rowAt(double y) const
{
    const auto found =
        std::ranges::find_if(rows, [y](const Row& row) { return y >= row.shown.top() && y < row.shown.bottom(); });
    return found == rows.end() ? nullptr : &*found;
}

} // namespace hws

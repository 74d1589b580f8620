#include "views/timeline/timeline_layout.h"

#include "core/workspace/charts/plot_geometry.h"

#include <QFontMetricsF>

#include <cmath>

namespace hws {
namespace {

/// A few tracks grow to fill the screen.
std::vector<int> trackHeights(const TimelineModel& model, double room, int line)
{
    const auto low = std::ranges::count_if(model.rows(), [](const TrackRow& row) { return row.track->isLow(); });
    const double share =
        (room - double(low * lowestTrack)) / double(std::max<std::ptrdiff_t>(std::ssize(model.rows()) - low, 1));
    const int usual = std::clamp(int(share), 3 * line + 4, 8 * line);
    std::vector<int> heights;
    heights.reserve(model.rows().size());
    for (const TrackRow& row : model.rows()) {
        const auto chosen = model.workspace.tracks.heights.find(row.track->id);
        if (row.track->isLow())
            heights.push_back(lowestTrack * std::max(1, int(model.contentOf(*row.track).lanes.size())));
        else if (chosen == model.workspace.tracks.heights.end())
            heights.push_back(usual);
        else
            heights.push_back(std::clamp(chosen->second, lowestTrack, highestTrack));
    }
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
    ruler = take(line + 6, 2);
    for (size_t lane = 0; lane < model.lanes().size(); ++lane)
        lanes.push_back(take(line + 3, 2));
    for (size_t log = 0; log < model.logs().size(); ++log)
        logs.push_back(take(line, 2));
    notes = model.workspace.notes.empty() ? take(0, 1) : take(line + 3, 3);
    tracks = take(std::max(1.0, size.height() - top), 0);

    const std::vector<int> heights = trackHeights(model, tracks.area.height(), int(line));
    double frozen = 0;
    for (size_t row = 0; row < heights.size() && model.rows()[row].isPinned; ++row)
        frozen += heights[row];
    // Pinned tracks stay in place, as long as they leave room for the others.
    frozen = frozen > 0.7 * tracks.area.height() ? 0 : frozen;
    double y = 0;
    for (size_t row = 0; row < heights.size(); y += heights[row++]) {
        const bool scrolls = y >= frozen;
        const QRectF bounds(0, tracks.area.top() + y - (scrolls ? scrolled : 0), size.width(), heights[row]);
        const QRectF shown = bounds & QRectF(QPointF(0, tracks.area.top() + (scrolls ? frozen : 0)),
                                             QPointF(size.width(), size.height()));
        if (!shown.isEmpty())
            rows.push_back({model.rows()[row], bounds, shown,
                            PlotFrame{QRectF(left, bounds.top() + 4, tracks.area.width(), bounds.height() - 7), time}});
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

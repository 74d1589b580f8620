#include "core/sheets/figure_boxes.h"

#include "core/sheets/tabs.h"
#include "core/sheets/trend_sheet.h"
#include "core/workspace/repeats.h"

#include <cmath>

namespace hws {

Box namedFigure(const Workspace& workspace, const Catalog& catalog, const QString& name)
{
    using enum Box::Figure;
    const std::vector<const OpenRun*> runs = workspace.selectedRuns();
    if (name == u"trend") {
        const Sheet trend = trendSheet(trendOf(workspace));
        if (runs.size() < 2 || trend.size() < 2)
            throw Error(u"the figure trend takes two or more complete runs"_s);
        const auto energy = std::ranges::find(trend, EnergyTrend, &Box::figure);
        return energy == trend.end() ? trend[1] : *energy;
    }
    const bool isOfPhases = name == u"phases";
    // The numbers of a figure are those of its picture, in which repeats are one point.
    Workspace grouped = workspace;
    if (!isOfPhases)
        groupRepeats(grouped);
    const Sheet sheet =
        runs.size() == 1 ? summarySheet(workspace, catalog, *runs.front()) : comparisonSheet(grouped, catalog);
    const std::vector wanted = isOfPhases ? std::vector{TotalPower, PhasesOverTime, EnergyPerPhase, TimePerPhase}
                                          : std::vector{EnergyAgainstTime};
    for (const Box::Figure figure : wanted) {
        if (const auto box = std::ranges::find(sheet, figure, &Box::figure); box != sheet.end())
            return {box->title, box->content};
    }
    throw Error(isOfPhases ? u"the figure phases takes a run with power or events, or up to 16 runs"_s
                           : u"the figure energy-time takes two or more complete runs with an energy"_s);
}

Box seriesAgainstSeries(const Plot& plot, const QString& against, Range time)
{
    constexpr size_t mostDots = 6000;
    Scatter scatter{.yTitle = plot.axisTitle};
    QStringList notes;
    QString title = against;
    for (const Curve& curve : plot.curves) {
        if (const auto other = std::ranges::find(curve.sampler->series, against, &Series::name);
            other != curve.sampler->series.end())
            title = other->title.isEmpty() ? other->metric : other->title;
    }
    bool isThinned = false;
    for (const Curve& curve : plot.curves) {
        const auto other = std::ranges::find(curve.sampler->series, against, &Series::name);
        if (const bool lacksIt = other == curve.sampler->series.end() || other->isState();
            lacksIt || curve.isOnRightAxis) {
            notes << u"%1 is left out: %2."_s.arg(curve.label, lacksIt ? u"its device has no "_s + title
                                                                       : u"it is in another unit"_s);
            continue;
        }
        scatter.xTitle = withUnit(title, other->valueUnit());
        const Column& times = curve.sampler->times;
        const auto first = size_t(std::ranges::lower_bound(times, time.low - curve.offset) - times.begin());
        const auto end = size_t(std::ranges::upper_bound(times, time.high - curve.offset) - times.begin());
        const size_t stride = (end - first) * plot.curves.size() / mostDots + 1;
        isThinned |= stride > 1;
        Scatter::Trace& trace =
            scatter.traces.emplace_back(Scatter::Trace{curve.label, curve.color, Scatter::Style::Dots});
        for (size_t sample = first; sample < end; sample += stride) {
            if (!std::isnan(other->values[sample] + curve.series->values[sample]))
                trace.points.push_back({other->values[sample], curve.series->values[sample]});
        }
    }
    if (isThinned)
        notes << u"An even choice of the samples."_s;
    return {plot.heading, std::move(scatter), notes.join(u' ')};
}

} // namespace hws

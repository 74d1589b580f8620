#include "core/analysis/matrix/series_fits.h"
#include "core/analysis/statistics/median.h"

namespace hws {
namespace {

struct Slowdown {
    Fit::Point best;
    Fit::Point slower;

    double percent() const { return 100 * (slower.y - best.y) / best.y; }
};

/// The first point that takes clearly longer than the best before it.
std::optional<Slowdown> firstSlowdown(const Fit& series, double leastPercent)
{
    const std::vector<Fit::Point> points = medianPoints(series);
    Fit::Point best = points.front();
    for (const Fit::Point& point : points) {
        if (const Slowdown slowdown{best, point}; slowdown.percent() > leastPercent)
            return slowdown;
        best = point.y < best.y ? point : best;
    }
    return std::nullopt;
}

Finding describeSlowdowns(const Campaign& campaign, size_t category, const std::vector<Slowdown>& slowdowns,
                          size_t seriesCount)
{
    const QString& name = campaign.categories[category].name;
    const QString& more = campaign.value(slowdowns.front().slower.entry, category);
    const QString& fewer = campaign.value(slowdowns.front().best.entry, category);
    Finding finding{.kind = Finding::Kind::Scaling, .quantities = {u"time"_s}, .where = {{name, more}}};
    Values percents;
    QStringList labels;
    for (const Slowdown& slowdown : slowdowns) {
        const OpenRun& run = *campaign.entries[slowdown.slower.entry].run;
        finding.runs.push_back(run.id);
        labels << run.label;
        percents.push_back(slowdown.percent());
    }
    finding.changePercent = median(percents);
    const auto [least, most] = std::ranges::minmax(percents);
    finding.message = u"With %1 at %2, runs are slower than at %3 in %4 of %5 series (%6): time %7."_s.arg(
        campaign.categories[category].spokenName(), more, fewer, QString::number(slowdowns.size()),
        QString::number(seriesCount), listText(labels, 2),
        changeText(least) == changeText(most) ? changeText(least)
                                              : u"%1 to %2"_s.arg(changeText(least), changeText(most)));
    return finding;
}

} // namespace

void runSlowdownPass(const PassScope& scope, Matrix& matrix)
{
    const size_t category = scope.varied.front();
    const std::vector<Fit> times = seriesAlong(matrix.campaign, category, 0);
    if (!scope.isForced && !shouldSpeedUp(matrix.campaign.categories[category], times))
        return;
    std::map<std::pair<double, double>, std::vector<Slowdown>> byStep;
    for (const Fit& series : times) {
        if (const std::optional<Slowdown> slowdown = firstSlowdown(series, scope.parameters.at(u"percent"_s)))
            byStep[{slowdown->slower.x, slowdown->best.x}].push_back(*slowdown);
    }
    for (const auto& [step, slowdowns] : byStep)
        matrix.findings.push_back(describeSlowdowns(matrix.campaign, category, slowdowns, times.size()));
}

} // namespace hws

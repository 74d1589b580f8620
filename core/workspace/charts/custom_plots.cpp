#include "core/workspace/charts/custom_plots.h"

#include "core/model/text.h"
#include "core/workspace/charts/palette.h"

namespace hws {

QStringList unitsOf(const Workspace& workspace, const CustomPlot& plot)
{
    QStringList units;
    for (const CustomSeries& each : plot.series) {
        if (const Series* series = findSeries(workspace, each);
            series && units.size() < mostPlotUnits && !units.contains(series->unit))
            units << series->unit;
    }
    return units;
}

QString nextSeriesColor(const CustomPlot& plot)
{
    const auto isUsed = [&](const QString& color) {
        return std::ranges::any_of(plot.series, [&](const CustomSeries& series) { return series.color == color; });
    };
    int index = 0;
    while (index < std::ssize(plot.series) && isUsed(seriesColor(index)))
        ++index;
    return seriesColor(index);
}

bool isShown(const Workspace& workspace, const Catalog& catalog, const Visibility& visibility, const CustomPlot& plot)
{
    return plot.series.empty() || std::ranges::any_of(plot.series, [&](const CustomSeries& series) {
               const OpenRun* open = workspace.findRun(series.run);
               const std::optional<size_t> device =
                   open ? catalog.findDevice(static_cast<size_t>(open - workspace.runs.data()), series.device)
                        : std::nullopt;
               const auto metric = std::ranges::find_if(catalog.metrics, [&](const Catalog::Metric& each) {
                   return each.group == series.group && each.metric == series.metric;
               });
               return device && visibility.devices[*device] && metric != catalog.metrics.end() &&
                      visibility.metrics[static_cast<size_t>(metric - catalog.metrics.begin())];
           });
}

CustomSeries customSeriesOf(const Workspace& workspace, const Catalog::CurveRef& curve)
{
    const OpenRun& open = workspace.runs[curve.run];
    const Sampler& sampler = open.run->samplers[curve.sampler];
    const Series& series = sampler.series[curve.series];
    return {open.id, sampler.device, series.group, series.metric};
}

QString customSeriesLabel(const Workspace& workspace, const Catalog& catalog, const OpenRun& run,
                          const Sampler& sampler, const Series& series)
{
    const auto device = catalog.findDevice(static_cast<size_t>(&run - workspace.runs.data()), sampler.device);
    const auto metric = std::ranges::find_if(catalog.metrics, [&](const Catalog::Metric& each) {
        return each.metric == series.metric && each.group == series.group;
    });
    const QString label = (device ? catalog.devices[*device].title() : sampler.device.labelWithRank()) + u" · "_s +
                          (metric == catalog.metrics.end() ? series.metric : metric->title);
    return workspace.isComparison() ? run.label + u" · "_s + label : label;
}

std::vector<const Series*> seriesToPlotAgainst(const Workspace& workspace, const CustomPlot& plot)
{
    const QString unit = unitsOf(workspace, plot).value(0);
    std::vector<const Series*> others;
    std::set<QString> names;
    for (const CustomSeries& each : plot.series) {
        if (const Series* series = findSeries(workspace, each); !series || series->unit != unit)
            continue;
        for (const Series& other : findSampler(workspace, each)->series) {
            if (!other.isState() && names.insert(other.name()).second)
                others.push_back(&other);
        }
    }
    return others;
}

void dropLostAgainst(const Workspace& workspace, CustomPlot& plot)
{
    if (!plot.against.isEmpty() &&
        std::ranges::count(seriesToPlotAgainst(workspace, plot), plot.against, &Series::name) == 0)
        plot.against.clear();
}

const Sampler* findSampler(const Workspace& workspace, const CustomSeries& series)
{
    const OpenRun* open = workspace.findRun(series.run);
    if (!open)
        return nullptr;
    const auto found = std::ranges::find(open->run->samplers, series.device, &Sampler::device);
    return found == open->run->samplers.end() ? nullptr : &*found;
}

const Series* findSeries(const Workspace& workspace, const CustomSeries& series)
{
    const Sampler* sampler = findSampler(workspace, series);
    return sampler ? sampler->findSeries(series.group, series.metric) : nullptr;
}

} // namespace hws

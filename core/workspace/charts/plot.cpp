#include "core/workspace/charts/plot.h"

#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/charts/run_colors.h"

namespace hws {
namespace {

QString imageStem(QString title)
{
    return safeFileStem(title.replace(u'—', u'-').replace(u'·', u'-'));
}

Plot plotOnAxis(const Workspace& workspace, const Catalog& catalog)
{
    return {.showsSamplerEvents = workspace.showsSamplerEvents,
            .xLabel = catalog.timeAxis.title(),
            .xDataLabel = catalog.timeAxis.dataLabel(),
            .xUnit = catalog.timeAxis.unit(),
            .namesRuns = workspace.isComparison()};
}

/// "Power [W]", or "W" where the curves are different things.
QString axisTitleOf(const std::vector<Curve>& curves, bool isRight)
{
    QStringList titles;
    QString unit;
    for (const Curve& curve : curves) {
        if (curve.isOnRightAxis == isRight) {
            titles << curve.series->title;
            unit = curve.series->valueUnit();
        }
    }
    titles.removeDuplicates();
    return titles.size() == 1 && !titles.first().isEmpty() ? withUnit(titles.first(), unit) : unit;
}

} // namespace

Plot chartPlot(const Workspace& workspace, const Catalog& catalog, size_t chart)
{
    const Catalog::Chart& entry = catalog.charts[chart];
    const Catalog::Metric& metric = catalog.metrics[entry.metric];
    Plot plot = plotOnAxis(workspace, catalog);
    plot.shape = workspace.isComparison() ? Plot::Shape::Comparison : Plot::Shape::Single;
    plot.device = catalog.devices[entry.device].key;
    plot.group = metric.group;
    plot.metric = metric.metric;
    plot.unit = entry.unit;
    plot.isState = entry.isState;
    plot.heading = catalog.devices[entry.device].title() + u" · "_s + metric.title;
    plot.axisTitle = withUnit(metric.title, entry.valueUnit);
    plot.title = plot.device.label() + u"  —  "_s + metric.name();
    if (plot.device.rank)
        plot.title.prepend(rankTitle(plot.device.rank) + u"  ·  "_s);
    plot.shortTitle = metric.group + u" — "_s + metric.metric;
    plot.yLabel = u"%1 [%2]"_s.arg(metric.metric, entry.unit.isEmpty() ? dash() : entry.unit);
    plot.recordedName = metric.recordedName();
    plot.fileStem = imageStem(plot.title);
    const bool showsDevice = colorsTellDevices(workspace);
    for (const Catalog::CurveRef& each : entry.curves) {
        const OpenRun& open = workspace.runs[each.run];
        if (!open.selected)
            continue;
        const Sampler& sampler = open.run->samplers[each.sampler];
        plot.curves.push_back({.run = open.run,
                               .sampler = &sampler,
                               .series = &sampler.series[each.series],
                               .offset = catalog.timeAxis.offset(sampler),
                               .label = open.label,
                               .runLabel = open.label,
                               .color = showsDevice ? catalog.devices[entry.device].color : open.color,
                               .dash = open.dash,
                               .showEvents = open.showEvents,
                               .eventColor = workspace.isComparison() ? open.color : neutralColor()});
    }
    return plot;
}

Plot customPlot(const Workspace& workspace, const Catalog& catalog, const CustomPlot& plot, size_t position)
{
    Plot result = plotOnAxis(workspace, catalog);
    result.shape = Plot::Shape::Custom;
    result.heading = result.title = result.shortTitle =
        plot.title.isEmpty() ? u"Custom Plot %1"_s.arg(position + 1) : plot.title;
    const QStringList units = unitsOf(workspace, plot);
    result.unit = result.yLabel = units.value(0);
    result.fileStem = plot.title.isEmpty() ? u"custom_plot"_s : imageStem(plot.title);
    for (const CustomSeries& each : plot.series) {
        const OpenRun* open = workspace.findRun(each.run);
        const Sampler* sampler = findSampler(workspace, each);
        const Series* series = findSeries(workspace, each);
        if (!open || !sampler || !series || !units.contains(series->unit))
            continue;
        result.curves.push_back({.run = open->run,
                                 .sampler = sampler,
                                 .series = series,
                                 .offset = catalog.timeAxis.offset(*sampler),
                                 .label = customSeriesLabel(workspace, catalog, *open, *sampler, *series),
                                 .runLabel = open->label,
                                 .color = each.color,
                                 .dash = seriesDash(static_cast<int>(result.curves.size())),
                                 .showEvents = each.showEvents,
                                 .eventColor = each.color,
                                 .isOnRightAxis = series->unit != result.unit});
    }
    result.axisTitle = axisTitleOf(result.curves, false);
    if (units.size() > 1)
        result.rightAxisTitle = axisTitleOf(result.curves, true);
    return result;
}

QString deviceId(const DeviceKey& key)
{
    return key.rankText() + u'/' + QString::number(key.occurrence) + u'/' + key.name;
}

QString chartKey(const Catalog& catalog, size_t chart)
{
    const Catalog::Chart& entry = catalog.charts[chart];
    return deviceId(catalog.devices[entry.device].key) + u'/' + catalog.metrics[entry.metric].name() + u'/' +
           entry.unit;
}

QString safeFileStem(const QString& text)
{
    // It leaves room for a number and a suffix within the 255 bytes of a file name.
    constexpr qsizetype longestStem = 200;
    QString stem;
    for (const QChar character : text) {
        const bool isKept = character.unicode() < 128 && (character.isLetterOrNumber() || character == u'-');
        if (isKept || !stem.endsWith(u'_'))
            stem += isKept ? character : u'_';
    }
    return stem.isEmpty() ? u"plot"_s : stem.left(longestStem);
}

} // namespace hws

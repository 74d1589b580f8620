#include "views/charts/chart_source.h"

namespace hws {

ChartSource catalogChartSource(const Catalog& catalog, size_t chart)
{
    const QString key = chartKey(catalog, chart);
    const DeviceKey deviceKey = catalog.devices[catalog.charts[chart].device].key;
    return {key, [key, deviceKey](const Workspace& workspace, const Catalog& current) -> std::optional<Plot> {
                const auto device = std::ranges::find(current.devices, deviceKey, &Catalog::Device::key);
                for (size_t index = 0; device != current.devices.end() && index < device->chartCount; ++index) {
                    if (chartKey(current, device->firstChart + index) == key)
                        return chartPlot(workspace, current, device->firstChart + index);
                }
                return std::nullopt;
            }};
}

ChartSource customPlotSource(const Workspace& workspace, size_t position)
{
    // With its series in the key, a plot does not inherit the y zoom of one that stood in its place.
    QStringList key{u"custom plot %1"_s.arg(position)};
    for (const CustomSeries& series : workspace.customPlots[position].series)
        key << series.metric;
    return {key.join(u'\t'), [position](const Workspace& current, const Catalog& catalog) -> std::optional<Plot> {
                if (position >= current.customPlots.size())
                    return std::nullopt;
                return customPlot(current, catalog, current.customPlots[position], position);
            }};
}

} // namespace hws

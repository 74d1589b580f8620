#include "views/charts/chart_page.h"

#include "views/charts/session_chart.h"

namespace hws {

std::optional<Exportable> ChartPage::currentExportable() const
{
    const SessionChart* chart = currentChart();
    return chart ? std::optional(chart->exportable()) : std::nullopt;
}

std::vector<Catalog::CurveRef> curveRefs(const Workspace& workspace, const Plot& plot)
{
    std::vector<Catalog::CurveRef> refs;
    for (const Curve& curve : plot.curves) {
        const auto run = std::ranges::find(workspace.runs, curve.run, &OpenRun::run);
        if (run != workspace.runs.end()) {
            refs.push_back({static_cast<size_t>(run - workspace.runs.begin()),
                            static_cast<size_t>(curve.sampler - curve.run->samplers.data()),
                            static_cast<size_t>(curve.series - curve.sampler->series.data())});
        }
    }
    return refs;
}

} // namespace hws

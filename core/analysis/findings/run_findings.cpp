#include "core/analysis/findings/run_findings.h"

#include "core/analysis/statistics/statistics.h"

#include <functional>
#include <limits>

namespace hws {

Findings findInRun(const OpenRun& run)
{
    Findings result = run.summary->keptFindings.use([&](std::shared_ptr<const Findings>& kept) {
        if (!kept) {
            Findings found = findThrottling(run);
            const std::vector<Finding> odd = findOddDevices(run);
            found.findings.insert(found.findings.begin(), odd.begin(), odd.end());
            std::ranges::move(findSlowOccurrences(run), std::back_inserter(found.findings));
            kept = std::make_shared<const Findings>(std::move(found));
        }
        return *kept;
    });
    if (run.isCappedOnPurpose)
        std::erase_if(result.findings, std::mem_fn(&Finding::isOfPowerCapAlone));
    for (Finding& finding : result.findings)
        finding.runs = {run.id};
    return result;
}

double meanInRole(const Sampler& sampler, SeriesRole role)
{
    const Series* series = sampler.findSeries(role);
    const std::optional<double> mean = series ? timeWeightedMean(sampler, *series) : std::nullopt;
    return mean.value_or(std::numeric_limits<double>::quiet_NaN());
}

} // namespace hws

#include "core/workspace/tracks/energy_per_work.h"

#include "core/workspace/settings/table.h"
#include "core/workspace/tracks/log_lines.h"
#include "core/workspace/tracks/measurement.h"
#include "core/workspace/tracks/total_power.h"

namespace hws {

const ProgramLog::Figure* chartedWork(const Workspace& workspace, const OpenRun& run)
{
    const ProgramLog* log = run.run->programLog.get();
    if (!log || !run.summary->energy || !run.summary->timelineSampler)
        return nullptr;
    for (const Work& work : workspace.settings.values(setting::work)) {
        if (!work.figure.isEmpty())
            return log->findAmount(work.figure);
    }
    return log->evidentWork();
}

std::optional<Curve> energyPerWork(const Workspace& workspace, const Catalog& catalog, size_t run)
{
    const OpenRun& open = workspace.runs[run];
    const ProgramLog::Figure* figure = chartedWork(workspace, open);
    if (!figure)
        return std::nullopt;
    const ProgramLog& log = *open.run->programLog;
    const Sampler& timed = open.run->samplers[*open.summary->timelineSampler];
    const Range sampled = timed.sampledRange()->shifted(-log.shiftTo(timed));
    const double offset = logOffset(open, catalog.timeAxis);
    // Steps that are too short for the sensor, or for the screen, are taken together.
    constexpr double mostPoints = 2000;
    const double shortest =
        std::max({open.summary->shortestTrustedStretch, 4 * usualStep(timed.times), sampled.span() / mostPoints});
    const Meter meter = totalMeter(workspace, catalog, run);
    const Values amounts = log.amountsOf(*figure);
    Values times;
    Values joules;
    Range block{sampled.low, sampled.low};
    double amount = 0;
    forEachSample(log.stepStarts, log.stepEnds, 0, amounts.size(), [&](size_t step, double start, double end) {
        if (start < sampled.low || end > sampled.high)
            return;
        if (start > block.high) {
            block.low = start;
            amount = 0;
        }
        block.high = end;
        amount += amounts[step];
        if (block.span() < shortest || amount <= 0)
            return;
        if (const std::optional<double> used = measure(workspace, catalog, meter, block.shifted(offset)).joules) {
            // It holds for the whole of the block.
            times.insert(times.end(), {block.low + offset, end + offset});
            joules.insert(joules.end(), 2, *used / amount);
        }
        block.low = end;
        amount = 0;
    });
    if (times.empty())
        return std::nullopt;
    return derivedCurve(std::move(times), {Series{.group = u"program"_s,
                                                  .metric = u"energy_per_"_s + figure->unitOfWork(),
                                                  .unit = u"J"_s,
                                                  .values = std::move(joules)}});
}

} // namespace hws

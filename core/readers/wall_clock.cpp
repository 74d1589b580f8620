#include "core/readers/wall_clock.h"

#include "core/readers/rows/local_time.h"
#include "core/readers/rows/stamps.h"

#include <array>
#include <cmath>

namespace hws {

std::optional<Range> wallClockOf(const Run& run)
{
    std::optional<Range> covered;
    for (const Sampler& sampler : run.samplers) {
        if (const std::optional<Range> own = sampler.sampledRange(); own && sampler.originNs) {
            const Range range = own->shifted(double(*sampler.originNs) / 1e9);
            covered = covered.value_or(range).united(range);
        }
    }
    return covered;
}

bool overlapInTime(const Run& first, const Run& second)
{
    const std::optional<Range> one = wallClockOf(first);
    const std::optional<Range> other = wallClockOf(second);
    return one && other && one->overlap(*other) > 0;
}

double nearestTimeOfDay(double timeOfDay, double near, const QString& zone)
{
    const double today = std::floor(near / microsPerDay) * microsPerDay + std::fmod(timeOfDay, microsPerDay);
    std::array days{today - microsPerDay, today, today + microsPerDay};
    localToUtc(days, zone);
    return std::ranges::min(days, {}, [&](double moment) { return std::abs(moment - near); });
}

void noteAssumedZone(Run& run)
{
    const QString note =
        u"Time stamps that name no zone were taken as UTC. If they are local time, give --time-zone."_s;
    const auto isLocal = [](const Sampler& sampler) {
        return sampler.timeBase.kind == TimeBase::Kind::LocalClock || sampler.timeBase.timeOfDay;
    };
    if (std::ranges::any_of(run.samplers, isLocal) && !run.notes.contains(note))
        run.notes << note;
}

} // namespace hws

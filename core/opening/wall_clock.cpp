#include "core/opening/wall_clock.h"

#include "core/readers/rows/local_time.h"
#include "core/readers/rows/stamps.h"
#include "core/readers/timestamp.h"

#include <QFileInfo>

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

std::optional<double> startOfRun(const Run& run)
{
    if (const std::optional<Range> clock = wallClockOf(run))
        return clock->low;
    const Fact* stated = findFact(run.facts, FactRole::StartTime);
    const std::optional<qint64> nanoseconds = stated ? parseTimestamp(stated->value) : std::nullopt;
    return nanoseconds ? std::optional(double(*nanoseconds) / 1e9) : std::nullopt;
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

bool namesNoZone(const Run& run)
{
    return std::ranges::any_of(run.samplers, [](const Sampler& sampler) {
        return sampler.timeBase.kind == TimeBase::Kind::LocalClock || sampler.timeBase.timeOfDay;
    });
}

Values zoneShiftsThat(const std::function<bool(double)>& fits)
{
    constexpr std::array hours{1.,  2.,  3.,  4.,  5.,  6.,  7.,   8.,  9.,   10., 11.,  12.,
                               13., 14., 2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75};
    Values shifts;
    for (const double apart : hours) {
        for (const double shift : {-3600 * apart, 3600 * apart}) {
            if (fits(shift))
                shifts.push_back(shift);
        }
    }
    return shifts;
}

void moveOnWallClock(Run& run, double seconds)
{
    for (Sampler& sampler : run.samplers) {
        sampler.timeBase.kind = TimeBase::Kind::Utc;
        if (!sampler.originNs)
            continue;
        *sampler.originNs += qint64(seconds) * 1'000'000'000;
        const auto start = std::ranges::find(sampler.facts, FactRole::StartTime, &Fact::role);
        if (start != sampler.facts.end() && !sampler.times.empty())
            start->value = stampText(double(*sampler.originNs) / 1000 + sampler.times.front() * microsPerSecond);
    }
}

QString zoneShiftNote(const QString& path, double seconds, const QString& besideWhat)
{
    return u"The stamps of %1 name no zone, and were moved %2 h %3, which alone fits %4. --time-zone FILE=ZONE would say otherwise."_s
        .arg(QFileInfo(path).fileName(), exactNumber(std::abs(seconds) / 3600), seconds < 0 ? u"back"_s : u"ahead"_s,
             besideWhat);
}

void noteAssumedZone(Run& run)
{
    const QString note =
        u"Time stamps that name no zone were taken as UTC. If they are local time, give --time-zone."_s;
    if (namesNoZone(run) && run.sources.front().log.timeZone.isEmpty() && !run.notes.contains(note))
        run.notes << note;
}

} // namespace hws

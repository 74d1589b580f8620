#include "core/opening/join/restarts.h"

#include "core/opening/one_clock.h"
#include "core/opening/wall_clock.h"

#include <QFileInfo>

#include <cmath>
#include <map>
#include <set>

namespace hws {
namespace {

/// Describes the metered devices. Two files with the same description may be one logger that was restarted. Empty
/// without a meter.
QStringList layoutOf(const Run& part)
{
    std::set<QString> devices;
    for (const Sampler& sampler : part.samplers) {
        for (const Series& series : sampler.series) {
            if (series.role == SeriesRole::Power || series.role == SeriesRole::Energy)
                devices.insert(QStringList{sampler.hardware.vendor, sampler.host, sampler.hardware.serial,
                                           sampler.device.labelWithRank(), series.recordedName}
                                   .join(u'\n'));
        }
    }
    return {devices.begin(), devices.end()};
}

QStringList seriesNamesOf(const Run& part)
{
    QStringList names;
    for (const Series& series : part.samplers.front().series)
        names << series.name();
    return names;
}

bool drawAlike(const Sampler& one, const Sampler& other)
{
    const std::optional<double> watts = usualWatts(one, sharedTime(one, other));
    const std::optional<double> otherWatts = usualWatts(other, sharedTime(one, other));
    // A few readings of a load that varies can differ by anything.
    const bool isLong = sharedTime(one, other).span() > 10 * usualStep(one.times);
    return !isLong || !watts || !otherWatts || std::abs(*watts - *otherWatts) <= 0.1 * *watts;
}

[[noreturn]] void refuseTwoNodes(const Run& earlier, const Run& later)
{
    throw Error(
        later.sources.front().path, 0,
        u"it has the same devices as %1 at the same time, so they are of two nodes; use --merge for those"_s.arg(
            QFileInfo(earlier.sources.front().path).fileName()));
}

void appendSamples(Sampler& sampler, const Sampler& next)
{
    const auto first = size_t(std::ranges::upper_bound(next.times, sampler.times.back()) - next.times.begin());
    const size_t size = sampler.times.size();
    if (first == next.times.size())
        return;
    if (next.times[first] - sampler.times.back() > 3 * usualStep(sampler.times))
        sampler.resumptions.push_back(size);
    appendSteps(sampler.resumptions, next.resumptions, first + 1, size + 1);
    for (Series& series : sampler.series) {
        const Series* more = next.findSeries(series.group, series.metric);
        const bool goesOn = more && more->kind == series.kind;
        series.values = series.values.appended(goesOn ? series.adopted(*more, first)
                                                      : Values(next.times.size() - first, std::nan("")));
        if (goesOn)
            appendSteps(series.leaps, more->leaps, first, size);
    }
    sampler.times = sampler.times.appended(next.times.decoded(first, next.times.size()));
    if (const std::optional<Expectation::End> end = next.expected.last)
        sampler.expected.widen({sampler.times.front(), end->time}, end->witness);
}

void stitch(Run& earlier, Run later)
{
    shiftToOrigin(later, *earlier.samplers.front().originNs);
    std::map<DeviceKey, Sampler*> known;
    for (Sampler& sampler : earlier.samplers)
        known[sampler.device] = &sampler;
    std::erase_if(later.samplers, [&](const Sampler& next) {
        const auto same = known.find(next.device);
        if (same == known.end())
            return false;
        if (!drawAlike(*same->second, next))
            refuseTwoNodes(earlier, later);
        appendSamples(*same->second, next);
        return true;
    });
    earlier.notes << u"%1 goes on where an earlier log of the same devices ends."_s.arg(
        QFileInfo(later.sources.front().path).fileName());
    if (later.sources.front().path == earlier.sources.back().path)
        later.sources.clear();
    absorb(earlier, std::move(later));
}

} // namespace

void stitchRestartedLogs(std::vector<Run>& parts)
{
    std::map<QStringList, std::vector<Run*>> byLayout;
    for (Run& part : parts) {
        if (const QStringList layout = layoutOf(part); !layout.isEmpty())
            byLayout[layout].push_back(&part);
    }
    for (auto& [layout, alike] : byLayout) {
        std::ranges::stable_sort(alike, {}, [](const Run* part) { return wallClockOf(*part)->low; });
        Run& earlier = *alike.front();
        for (Run* later : std::span(alike).subspan(1)) {
            const Range before = *wallClockOf(earlier);
            const Range after = *wallClockOf(*later);
            const bool followsOn = before.overlap(after) <= std::min(before.span(), after.span()) / 2;
            if (followsOn && earlier.isLog())
                stitch(earlier, std::exchange(*later, {}));
            else if (!followsOn && seriesNamesOf(earlier) == seriesNamesOf(*later))
                refuseTwoNodes(earlier, *later);
        }
    }
    std::erase_if(parts, [](const Run& part) { return part.sources.empty(); });
}

} // namespace hws

#include "core/readers/prometheus/readings.h"

#include <cmath>

namespace hws::prometheus {
namespace {

constexpr double noReading = std::numeric_limits<double>::quiet_NaN();
/// For this long, query_range repeats the last value of a series.
constexpr double lookbackMs = 300'000;

/// `all` is in the order of its first times.
Values unitedTimes(const std::vector<Readings>& all)
{
    Values times;
    for (const Readings& each : all) {
        const auto from = std::ranges::lower_bound(times, each.times.front());
        if (times.end() - from >= std::ssize(each.times) && std::equal(each.times.begin(), each.times.end(), from))
            continue;
        const Values later(from, times.end());
        times.erase(from, times.end());
        std::ranges::set_union(later, each.times, std::back_inserter(times));
    }
    return times;
}

/// Slices and pods are read one after the other, so their copies of a reading may differ a little.
bool areOfTwoDevices(double one, double other, const Metric& metric)
{
    constexpr double mostJoules = 1e5;
    const double tenth = 0.1 * std::max(one, other);
    return metric.isMeter() && std::abs(one - other) > (metric.isCounter() ? std::min(tenth, mostJoules) : tenth);
}

/// Returns how many of the values contradict those that are there.
size_t fillIn(Readings::Quantity& target, const Values& axis, const Values& times, const Values& values)
{
    size_t contradictions = 0;
    auto row = size_t(std::ranges::lower_bound(axis, times.front()) - axis.begin());
    for (size_t index = 0; index < times.size(); ++index) {
        while (axis[row] < times[index])
            ++row;
        double& cell = target.values[row];
        if (areOfTwoDevices(cell, values[index], *target.metric))
            ++contradictions;
        // A GPU works when any of its slices does.
        else if (std::isnan(cell) || (values[index] > cell && !target.metric->isMeter()))
            cell = values[index];
    }
    return contradictions;
}

void addUpParts(Readings& readings)
{
    std::vector<Readings::Quantity> sums;
    for (Readings::Quantity& each : readings.quantities) {
        const bool isMode = each.part == u"idle" || each.part == u"dynamic";
        const auto sum = std::ranges::find(sums, each.name, &Readings::Quantity::name);
        if (sum != sums.end()) {
            std::ranges::transform(sum->values, each.values, sum->values.begin(), std::plus());
            sum->part.clear();
            continue;
        }
        sums.push_back({each.name, each.metric, std::move(each.values), isMode ? each.part : QString()});
    }
    for (Readings::Quantity& sum : sums) {
        if (const QString mode = std::exchange(sum.part, {}); !mode.isEmpty())
            readings.doubt = u"%1 has only the mode \"%2\", which is a part of the energy"_s.arg(sum.name, mode);
    }
    readings.quantities = std::move(sums);
}

bool repeatsRowBefore(const Readings& readings, size_t row)
{
    return std::ranges::all_of(readings.quantities, [&](const Readings::Quantity& each) {
        return each.values[row] == each.values[row - 1] || std::isnan(each.values[row]);
    });
}

/// A counter rises between any two scrapes. A power may well stay the same, so its repeats are stale only where they
/// last just as long as query_range keeps a value, and the series then breaks off.
std::vector<bool> staleRows(const Readings& readings)
{
    const Values& times = readings.times;
    const bool hasCounter = readings.find(&Metric::isCounter) != nullptr;
    const double step = usualStep(times);
    std::vector<bool> isStale;
    for (size_t first = 0, end = 1; first < times.size(); first = end++) {
        while (end < times.size() && times[end] - times[end - 1] <= lookbackMs && repeatsRowBefore(readings, end))
            ++end;
        const double lasts = times[end - 1] - times[first];
        if (end == first + 1 || lasts > lookbackMs || end - first == times.size())
            continue;
        const bool breaksOff = end == times.size() || times[end] - times[end - 1] > 1.5 * step;
        if (hasCounter || (breaksOff && lasts > lookbackMs - 2 * step)) {
            isStale.resize(times.size());
            std::fill(isStale.begin() + std::ptrdiff_t(first + 1), isStale.begin() + std::ptrdiff_t(end), true);
        }
    }
    return isStale;
}

void dropRows(Values& values, const std::vector<bool>& isDropped)
{
    size_t kept = 0;
    for (size_t row = 0; row < values.size(); ++row) {
        if (!isDropped[row])
            values[kept++] = values[row];
    }
    values.resize(kept);
}

} // namespace

const Readings::Quantity* Readings::find(bool (Metric::*isWanted)() const) const
{
    const auto found =
        std::ranges::find_if(quantities, [&](const Quantity& each) { return (each.metric->*isWanted)(); });
    return found == quantities.end() ? nullptr : &*found;
}

Readings readingsOf(const std::vector<const RecordedSeries*>& series)
{
    std::vector<Readings> all;
    all.reserve(series.size());
    for (const RecordedSeries* each : series) {
        const Metric& metric = metricOf(*each);
        Values values = each->values.decoded();
        if (!metric.scale.isOne())
            std::ranges::transform(values, values.begin(), metric.scale);
        all.push_back({each->times.decoded()});
        all.back().quantities.push_back(
            {each->name, &metric, std::move(values), each->labels.value({partLabelOf(*each)})});
    }
    Readings readings = united(std::move(all));
    addUpParts(readings);
    const std::vector<bool> isStale = readings.find(&Metric::isMeter) ? staleRows(readings) : std::vector<bool>();
    if (isStale.empty())
        return readings;
    dropRows(readings.times, isStale);
    for (Readings::Quantity& each : readings.quantities)
        dropRows(each.values, isStale);
    return readings;
}

Readings united(std::vector<Readings> all)
{
    if (all.size() == 1)
        return std::move(all.front());
    std::ranges::stable_sort(all, {}, [](const Readings& each) { return each.times.front(); });
    Readings whole{unitedTimes(all)};
    for (const Readings& each : all) {
        if (!each.doubt.isEmpty())
            whole.doubt = each.doubt;
        for (const Readings::Quantity& own : each.quantities) {
            auto target = std::ranges::find_if(whole.quantities, [&](const Readings::Quantity& known) {
                return known.name == own.name && known.part == own.part;
            });
            if (target == whole.quantities.end())
                target = whole.quantities.insert(
                    target, {own.name, own.metric, Values(whole.times.size(), noReading), own.part});
            constexpr size_t fewestAgreeing = 4;
            if (fillIn(*target, whole.times, each.times, own.values) > each.times.size() / fewestAgreeing)
                whole.doubt = u"several series of %1 differ, though their labels name one device"_s.arg(own.name);
        }
    }
    return whole;
}

} // namespace hws::prometheus

#include "core/readers/perf/counters.h"
#include "core/readers/perf/perf_numbers.h"
#include "core/readers/text_scan.h"

#include <cmath>
#include <limits>
#include <map>

namespace hws {
namespace {

constexpr double notCounted = std::numeric_limits<double>::quiet_NaN();

/// Intervals times counters. A log with -I lists them all, except with --per-thread.
constexpr size_t mostPerfSamples = 50'000'000;

/// One event on one CPU, core or thread, through all intervals.
struct PerfCounter {
    std::string part;
    Total total;
    /// By interval.
    std::vector<std::pair<size_t, double>> samples;
    /// How many of its lines there are, and how many of them say that it was not counted.
    size_t lines = 0;
    size_t uncounted = 0;
};

struct PerfCounters {
    std::vector<PerfCounter> counters;
    Values times;
};

void addToTotal(Total& total, std::optional<double> value, std::optional<double> runningPercent)
{
    if (!value)
        return;
    total.value = total.value.value_or(0) + *value;
    if (runningPercent && *runningPercent < total.runningPercent.value_or(100))
        total.runningPercent = runningPercent;
}

/// Hybrid CPUs give one name a line for each core type; the second becomes "name #2".
QString counterName(const PerfCount& count, size_t repeat)
{
    QString name = scan::toText(count.event);
    if (!count.cgroup.empty())
        name += u" [%1]"_s.arg(scan::toText(count.cgroup));
    return repeat > 0 ? name + u" #"_s + QString::number(repeat + 1) : name;
}

PerfCounters gatherCounters(const PerfBlock& block, const Values& values)
{
    struct Repeats {
        std::vector<size_t> counters;
        size_t interval = 0;
        size_t seen = 0;
    };
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Repeats> byName;
    PerfCounters gathered;
    for (size_t index = 0; index < values.size(); ++index) {
        const PerfCount& count = block.counts[index];
        if (count.time && (gathered.times.empty() || *count.time != gathered.times.back()))
            gathered.times.push_back(*count.time);
        Repeats& repeats = byName[{count.event, count.part, count.cgroup}];
        if (std::exchange(repeats.interval, gathered.times.size()) != gathered.times.size())
            repeats.seen = 0;
        if (repeats.seen == repeats.counters.size()) {
            repeats.counters.push_back(gathered.counters.size());
            gathered.counters.push_back(
                {count.part, Total{counterName(count, repeats.seen), {}, scan::toText(count.unit)}});
        }
        PerfCounter& counter = gathered.counters[repeats.counters[repeats.seen++]];
        ++counter.lines;
        counter.uncounted += std::isnan(values[index]) ? 1 : 0;
        if (std::isnan(values[index]))
            continue;
        addToTotal(counter.total, values[index], count.runningPercent);
        if (count.time)
            counter.samples.emplace_back(gathered.times.size() - 1, values[index]);
        else
            counter.total.errorPercent = count.errorPercent;
    }
    return gathered;
}

/// Each event over all CPUs, and then the share of each.
std::vector<Total> perfTotals(const std::vector<PerfCounter>& counters)
{
    std::vector<Total> totals;
    std::vector<Total> shares;
    std::map<QString, size_t> indexOfSum;
    for (const PerfCounter& counter : counters) {
        if (counter.part.empty()) {
            totals.push_back(counter.total);
            continue;
        }
        const auto [found, isNew] = indexOfSum.try_emplace(counter.total.name, totals.size());
        if (isNew)
            totals.push_back({counter.total.name, {}, counter.total.unit});
        Total& sum = totals[found->second];
        // Every CPU that reports the elapsed time reports all of it.
        if (parseCounterName(sum.name).role == CounterRole::Elapsed)
            sum.value = std::max(sum.value, counter.total.value);
        else
            addToTotal(sum, counter.total.value, counter.total.runningPercent);
        shares.push_back(counter.total);
        shares.back().name += u" [%1]"_s.arg(scan::toText(counter.part));
    }
    totals.insert(totals.end(), shares.begin(), shares.end());
    return totals;
}

/// `totals` are parallel to the sampler's series.
void addDerivedSeries(Sampler& sampler, const std::vector<Total>& totals)
{
    const size_t samples = sampler.times.size();
    for (const CounterRatio& ratio : counterRatios(totals)) {
        Values values(samples);
        for (size_t sample = 0; sample < samples; ++sample)
            values[sample] = ratio
                                 .of(sampler.series[ratio.numerator].values[sample],
                                     sampler.series[ratio.denominator].values[sample])
                                 .value_or(notCounted);
        sampler.series.push_back(
            {.group = u"derived"_s, .metric = ratio.name, .unit = ratio.unit, .values = std::move(values)});
    }
    for (size_t index = 0; index < totals.size(); ++index) {
        if (totals[index].unit != u"Joules")
            continue;
        Values watts(samples);
        for (size_t sample = 0; sample < samples; ++sample) {
            const double seconds = sampler.times[sample] - (sample > 0 ? sampler.times[sample - 1] : 0);
            watts[sample] = seconds > 1e-9 ? sampler.series[index].values[sample] / seconds : notCounted;
        }
        sampler.series.push_back({.group = u"power"_s,
                                  .metric = totals[index].name,
                                  .unit = u"W"_s,
                                  .values = std::move(watts),
                                  .role = SeriesRole::OverlappingPower});
    }
}

/// One for each CPU, core or thread. A counter that never counted gives no series.
std::vector<Sampler> perfSamplers(const PerfCounters& gathered, qint64 line)
{
    std::vector<Sampler> samplers;
    std::vector<std::vector<Total>> totals;
    std::map<std::string_view, size_t> indexOfPart;
    const Column times(gathered.times);
    for (const PerfCounter& counter : gathered.counters) {
        if (counter.samples.empty())
            continue;
        const auto [found, isNew] = indexOfPart.try_emplace(counter.part, samplers.size());
        if (isNew) {
            const QString name = counter.part.empty() ? u"perf"_s : scan::toText(counter.part);
            samplers.push_back({.device = DeviceKey{.name = name}, .line = line, .times = times});
            totals.emplace_back();
        }
        Series series{.group = u"counters"_s, .metric = counter.total.name, .unit = counter.total.unit};
        Values values(times.size(), notCounted);
        for (const auto& [interval, value] : counter.samples)
            values[interval] = value;
        series.values = std::move(values);
        samplers[found->second].series.push_back(std::move(series));
        totals[found->second].push_back(counter.total);
    }
    for (size_t index = 0; index < samplers.size(); ++index)
        addDerivedSeries(samplers[index], totals[index]);
    return samplers;
}

void stateDurationAndEnergy(Run& run)
{
    for (const Total& total : run.totals) {
        if (!run.statedDuration && total.value && parseCounterName(total.name).role == CounterRole::Elapsed)
            run.statedDuration = *total.value / 1e9;
    }
    QStringList domains;
    for (const Total* counter : energyCounters(run.totals)) {
        run.statedEnergy = run.statedEnergy.value_or(0) + counter->value.value_or(0);
        domains << counter->name;
    }
    run.statedEnergyScope = domains.join(u" + ");
    if (!domains.isEmpty())
        run.facts.push_back({u"Job"_s, u"energy_scope"_s, run.statedEnergyScope});
}

void doubtUncountedEnergy(Run& run, const PerfCounters& gathered)
{
    constexpr size_t mostUncountedPercent = 5;
    for (const Total* total : energyCounters(run.totals)) {
        size_t lines = 0;
        size_t uncounted = 0;
        for (const PerfCounter& counter : gathered.counters) {
            lines += counter.total.name == total->name ? counter.lines : 0;
            uncounted += counter.total.name == total->name ? counter.uncounted : 0;
        }
        if (uncounted * 100 <= lines * mostUncountedPercent)
            continue;
        const QString reason = u"%1 was not counted in %2 of its %3"_s.arg(total->name, QString::number(uncounted),
                                                                           countText(qint64(lines), u"line"_s));
        run.statedCompleteness.doubtEnergy(reason);
        run.warnings.push_back(
            {WarningKind::PartialEnergy, 0, reason + u", so the energy is too low; measure again"_s});
    }
}

void stateSpread(Run& run, const PerfBlock& block)
{
    // CSV and JSON do not say how many there were, and few give the wider interval.
    constexpr int assumedRepeats = 3;
    const auto errorOf = [](const Total& total) {
        return total.value.value_or(0) * total.errorPercent.value_or(0) / 100;
    };
    StatedSpread spread{block.repeats > 0 ? block.repeats : assumedRepeats, block.elapsedError};
    for (const Total& total : run.totals) {
        if (!spread.seconds && total.errorPercent && parseCounterName(total.name).role == CounterRole::Elapsed)
            spread.seconds = errorOf(total) / 1e9;
    }
    // The domains rise and fall together, so their errors add up.
    for (const Total* total : energyCounters(run.totals)) {
        if (total->errorPercent)
            spread.joules = spread.joules.value_or(0) + errorOf(*total);
    }
    if (spread.repeats > 1 && (spread.seconds || spread.joules))
        run.statedSpread = spread;
}

void warnOfEstimates(Run& run)
{
    QStringList names;
    for (const Total& total : run.totals) {
        if (total.runningPercent)
            names << total.name;
    }
    if (!names.isEmpty())
        run.warnings.push_back(
            {WarningKind::Estimate, 0,
             u"multiplexed counts are estimates (%1); count fewer events at once for exact ones"_s.arg(
                 listText(names, 3))});
}

} // namespace

Run perfRun(const PerfBlock& block, const QString& path)
{
    const PerfCounters gathered = gatherCounters(block, readCountValues(block, path));
    if (gathered.counters.size() * gathered.times.size() > mostPerfSamples)
        throw Error(path, 0,
                    u"has more than %1 pairs of counter and interval; measure fewer threads or intervals"_s.arg(
                        fixedNumber(mostPerfSamples, 0)));

    Run run{.kind = u"perf"_s,
            .facts = block.facts,
            .totals = perfTotals(gathered.counters),
            .programOutput = scan::toText(block.programOutput),
            .statedDuration = block.elapsed,
            .warnings = block.warnings};
    if (block.hasIntervals()) {
        run.samplers = perfSamplers(gathered, block.counts.front().line);
        run.statedDuration = block.elapsed.value_or(gathered.times.back());
    }
    for (Total& total : run.totals) {
        const CounterRole role = parseCounterName(total.name).role;
        total.measuresWork = role == CounterRole::Cycles || role == CounterRole::Instructions;
    }
    run.ratios = derivedTotals(run.totals);
    stateDurationAndEnergy(run);
    doubtUncountedEnergy(run, gathered);
    stateSpread(run, block);
    warnOfEstimates(run);
    return run;
}

} // namespace hws

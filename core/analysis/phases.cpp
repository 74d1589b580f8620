#include "core/analysis/phases.h"

#include "core/analysis/energy/coverage.h"
#include "core/analysis/energy/sensor_lag.h"
#include "core/model/device_name.h"

#include <QHash>

#include <array>
#include <cmath>
#include <limits>

namespace hws {
namespace {

std::vector<Event> userEventsInTimeOrder(const Sampler& sampler)
{
    std::vector<Event> events;
    std::ranges::copy_if(sampler.events, std::back_inserter(events),
                         [](const Event& event) { return event.role == EventRole::User; });
    std::ranges::stable_sort(events, {}, &Event::time);
    return events;
}

/// Two events in one millisecond make a phase without length, which still counts. One that only touches the time from
/// outside does not, unless a single sample is all there is.
std::optional<Range> clippedTo(Range time, Range range)
{
    const Range clipped{std::max(range.low, time.low), std::min(range.high, time.high)};
    const bool onlyTouches = clipped.span() == 0 && range.span() > 0 && (time.span() > 0 || range.high == time.low);
    return clipped.span() < 0 || onlyTouches ? std::nullopt : std::optional(clipped);
}

void addClipped(std::vector<PhaseStretch>& stretches, PhaseStretch stretch, Range time)
{
    if (const std::optional<Range> clipped = clippedTo(time, stretch.range))
        stretches.push_back({std::move(stretch.name), *clipped, stretch.isSpan, stretch.count});
}

/// "cg" for "cg_start", given the word "start".
std::optional<QString> spanName(const QString& event, const std::array<QStringView, 2>& words)
{
    constexpr QStringView separators = u"_-. :";
    for (const QStringView word : words) {
        const qsizetype length = event.size() - word.size() - 1;
        if (length > 0 && event.endsWith(word, Qt::CaseInsensitive) && separators.contains(event[length]))
            return event.first(length);
    }
    return std::nullopt;
}

void addSpans(std::vector<PhaseStretch>& stretches, const std::vector<Event>& events, Range sampled)
{
    struct OpenSpan {
        double start = 0;
        int depth = 0;
    };
    QHash<QString, OpenSpan> open;
    for (const Event& event : events) {
        if (const std::optional<QString> opened = spanName(event.name, {u"start", u"begin"})) {
            // A span inside one of its own name adds no time.
            OpenSpan& span = open[*opened];
            if (span.depth++ == 0)
                span.start = event.time;
        } else if (const std::optional<QString> closed = spanName(event.name, {u"end", u"stop"})) {
            OpenSpan& span = open[*closed];
            if (span.depth == 1)
                addClipped(stretches, {*closed, {span.start, event.time}, true}, sampled);
            span.depth = std::max(span.depth - 1, 0);
        }
    }
}

size_t samplesWithin(const Column& times, Range range)
{
    return static_cast<size_t>(std::ranges::upper_bound(times, range.high) -
                               std::ranges::lower_bound(times, range.low));
}

void addTo(std::optional<double>& sum, std::optional<double> value)
{
    if (value)
        sum = sum.value_or(0) + *value;
}

std::vector<PhaseStretch> stretchesWithin(const Sampler& sampler, Range time)
{
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    const std::vector<Event> events = userEventsInTimeOrder(sampler);
    std::vector<PhaseStretch> stretches;
    PhaseStretch current{startPhaseName(), {-unbounded, unbounded}};
    for (const Event& event : events) {
        current.range.high = event.time;
        addClipped(stretches, current, time);
        current = {event.name, {event.time, unbounded}, false, event.count};
    }
    addClipped(stretches, current, time);
    addSpans(stretches, events, time);
    for (const Span& span : sampler.spans)
        addClipped(stretches, {span.name, span.time, true, span.count}, time);
    return stretches;
}

Phase figuresOf(const Sampler& sampler, const EnergyCurve& energy, const Coverage& coverage,
                const std::vector<Range>& ranges)
{
    Phase phase{.count = int(ranges.size()), .start = ranges.front().low};
    size_t samples = 0;
    std::optional<double> lag;
    for (const Range range : ranges) {
        const std::optional<Range> sampled = clippedTo(*sampler.sampledRange(), range);
        if (!sampled)
            continue;
        if (!phase.duration)
            phase.start = sampled->low;
        addTo(phase.duration, sampled->span());
        addTo(phase.energy, energy.between(sampler.times, *sampled));
        addTo(lag, energy.lagBetween(sampler.times, *sampled));
        samples += samplesWithin(sampler.times, *sampled);
    }
    if (sampler.sensor.window)
        phase.lagCorrection = lag;
    else
        phase.possibleLag = lag.value_or(0);
    const bool isBlurred = lag && meanUnbrokenSeconds(ranges) < shortestTrustedStretch(sampler.sensor);
    phase.isTooShort = phase.duration && (samples < fewestTrustedSamples || isBlurred);
    phase.completeness = ofDevice(sampler, coverage.of(ranges));
    phase.completeness.doubtEnergy(ofDevice(sampler, energy.doubt));
    return phase;
}

} // namespace

std::vector<PhaseStretch> phaseStretches(const Sampler& sampler)
{
    if (sampler.times.empty() || !sampler.isTimed())
        return {};
    return stretchesWithin(sampler, *sampler.sampledRange());
}

std::vector<PhaseStretch> expectedStretches(const Sampler& sampler)
{
    if (sampler.times.empty() || !sampler.isTimed())
        return {};
    const std::vector<Lapse> noLapses;
    const Coverage coverage(sampler, noLapses);
    Range time = coverage.expected();
    // Where the last event shows that the samples end early, its own phase is among the missing.
    if (coverage.endsEarly() && sampler.expected.isBy(Witness::Events) && !coverage.ofAll().isComplete())
        time.high = std::nextafter(time.high, std::numeric_limits<double>::infinity());
    return stretchesWithin(sampler, time);
}

std::vector<int> phaseOfEachSample(const Sampler& sampler, const std::vector<PhaseStretch>& stretches)
{
    std::vector<int> phases;
    phases.reserve(sampler.times.size());
    size_t begun = 0;
    for (const double time : sampler.times.decoded()) {
        while (begun < stretches.size() && !stretches[begun].isSpan && stretches[begun].range.low <= time)
            ++begun;
        phases.push_back(int(begun) - 1);
    }
    return phases;
}

Phase figuresOf(const Sampler& sampler, const EnergyCurve& energy, const std::vector<Range>& ranges)
{
    return figuresOf(sampler, energy, Coverage(sampler, energy.lapses), ranges);
}

std::vector<Phase> rollUp(const Sampler& sampler, const EnergyCurve& energy, const std::vector<PhaseStretch>& stretches,
                          bool spans)
{
    QStringList names;
    QHash<QString, std::vector<Range>> ranges;
    QHash<QString, int> counts;
    for (const PhaseStretch& stretch : stretches) {
        if (stretch.isSpan != spans)
            continue;
        if (!ranges.contains(stretch.name))
            names << stretch.name;
        // Thousands of steps in a row are worked out as one stretch.
        if (std::vector<Range>& own = ranges[stretch.name]; !own.empty() && own.back().high == stretch.range.low)
            own.back().high = stretch.range.high;
        else
            own.push_back(stretch.range);
        counts[stretch.name] += stretch.count;
    }
    if (names.isEmpty())
        return {};
    const Coverage coverage(sampler, energy.lapses);
    std::vector<Phase> phases;
    for (const QString& name : std::as_const(names)) {
        Phase& phase = phases.emplace_back(figuresOf(sampler, energy, coverage, ranges[name]));
        phase.name = name;
        phase.count = counts[name];
    }
    return phases;
}

void addEnergyOf(Phase& total, const Phase& part)
{
    addTo(total.energy, part.energy);
    addTo(total.waste, part.waste);
    addTo(total.lagCorrection, part.lagCorrection);
    total.possibleLag += part.possibleLag;
    total.completeness.add(part.completeness);
}

bool isBlurredByUnknownLag(const Phase& phase)
{
    return phase.energy && std::abs(phase.possibleLag) > 0.05 * *phase.energy;
}

std::vector<Phase> combinePhases(const std::vector<std::vector<Phase>>& ofEachSampler)
{
    std::vector<Phase> combined;
    QHash<QString, size_t> indices;
    for (const std::vector<Phase>& phases : ofEachSampler) {
        for (const Phase& phase : phases) {
            const size_t index = indices.value(phase.name, combined.size());
            if (index == combined.size()) {
                indices.insert(phase.name, index);
                combined.push_back(phase);
                combined.back().devicesWithout = int(ofEachSampler.size()) - 1;
                continue;
            }
            Phase& total = combined[index];
            total.count = std::max(total.count, phase.count);
            total.start = std::min(total.start, phase.start);
            total.duration = std::max(total.duration, phase.duration);
            total.isTooShort |= phase.isTooShort;
            --total.devicesWithout;
            addEnergyOf(total, phase);
        }
    }
    for (Phase& phase : combined)
        phase.isTooShort |= isBlurredByUnknownLag(phase);
    std::ranges::stable_sort(combined, {}, &Phase::start);
    return combined;
}

QString ofDevice(const Sampler& sampler, const QString& doubt)
{
    return doubt.isEmpty() ? doubt : deviceName(sampler) + u": "_s + doubt;
}

Completeness ofDevice(const Sampler& sampler, const Completeness& completeness)
{
    return {ofDevice(sampler, completeness.timeDoubt), ofDevice(sampler, completeness.energyDoubt)};
}

} // namespace hws

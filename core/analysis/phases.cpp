#include "core/analysis/phases.h"

#include <QHash>

#include <array>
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

void addClipped(std::vector<PhaseStretch>& stretches, PhaseStretch stretch, Range sampled)
{
    const Range clipped{std::max(stretch.range.low, sampled.low), std::min(stretch.range.high, sampled.high)};
    // Two events in one millisecond make a phase without length, which still counts. One that only touches the sampled
    // time from outside does not, unless a single sample is all there is.
    const bool onlyTouches =
        clipped.span() == 0 && stretch.range.span() > 0 && (sampled.span() > 0 || stretch.range.high == sampled.low);
    if (clipped.span() < 0 || onlyTouches)
        return;
    stretch.range = clipped;
    stretches.push_back(std::move(stretch));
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

} // namespace

std::vector<PhaseStretch> phaseStretches(const Sampler& sampler)
{
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    const std::optional<Range> sampled = sampler.sampledRange();
    if (!sampled || !sampler.isTimed())
        return {};
    const std::vector<Event> events = userEventsInTimeOrder(sampler);
    std::vector<PhaseStretch> stretches;
    PhaseStretch current{u"(start)"_s, {-unbounded, unbounded}};
    for (const Event& event : events) {
        current.range.high = event.time;
        addClipped(stretches, current, *sampled);
        current = {event.name, {event.time, unbounded}};
    }
    addClipped(stretches, current, *sampled);
    addSpans(stretches, events, *sampled);
    return stretches;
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

std::vector<Phase> rollUp(const Sampler& sampler, const EnergyCurve& energy, const std::vector<PhaseStretch>& stretches,
                          bool spans)
{
    const std::vector<Lapse> unsampled = unsampledEnds(sampler);
    std::vector<Phase> phases;
    std::vector<size_t> sampleCounts;
    std::vector<std::vector<Range>> ranges;
    QHash<QString, size_t> indices;
    for (const PhaseStretch& stretch : stretches) {
        if (stretch.isSpan != spans)
            continue;
        const size_t index = indices.value(stretch.name, phases.size());
        if (index == phases.size()) {
            indices.insert(stretch.name, index);
            phases.push_back({.name = stretch.name, .count = 0, .start = stretch.range.low});
            sampleCounts.push_back(0);
            ranges.emplace_back();
        }
        Phase& phase = phases[index];
        ++phase.count;
        addTo(phase.duration, stretch.range.span());
        addTo(phase.energy, energy.between(sampler.times, stretch.range));
        sampleCounts[index] += samplesWithin(sampler.times, stretch.range);
        phase.isTooShort = sampleCounts[index] < fewestTrustedSamples;
        ranges[index].push_back(stretch.range);
    }
    for (size_t index = 0; index < phases.size(); ++index) {
        Completeness& completeness = phases[index].completeness;
        for (const Lapse& end : unsampled) {
            // What touches an end that has no samples may have gone on there.
            const double edge = end.cause == Lapse::Cause::EndedEarly ? end.time.low : end.time.high;
            if (std::ranges::any_of(ranges[index], [&](Range range) { return range.contains(edge); }))
                completeness.doubtBoth(ofDevice(sampler, doubtFromLapses({end}, {end.time})));
        }
        completeness.doubtEnergy(
            ofDevice(sampler, energy.joules.empty() ? energy.doubt : doubtFromLapses(energy.lapses, ranges[index])));
    }
    return phases;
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
            total.completeness.add(phase.completeness);
            --total.devicesWithout;
            addTo(total.energy, phase.energy);
        }
    }
    std::ranges::stable_sort(combined, {}, &Phase::start);
    return combined;
}

QString ofDevice(const Sampler& sampler, const QString& doubt)
{
    return doubt.isEmpty() ? doubt : sampler.device.labelWithRank() + u": "_s + doubt;
}

} // namespace hws

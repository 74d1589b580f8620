#include "core/analysis/energy/coverage.h"

namespace hws {
namespace {

constexpr double mostMissingShare = 0.05;
constexpr double mostMissingIntervals = 3;

QString secondsText(double seconds)
{
    return quantityText(seconds, u"s"_s);
}

QString lapseText(const Lapse& lapse, bool isOneOfMany)
{
    const QString when = (isOneOfMany ? u"for over 5% of the time, as from %1 to %2"_s : u"from %1 to %2"_s)
                             .arg(secondsText(lapse.time.low), secondsText(lapse.time.high));
    switch (lapse.cause) {
    case Lapse::Cause::ZeroPower:
        return u"the power reads 0 W "_s + when;
    case Lapse::Cause::PowerFroze:
        return u"the power reading is frozen "_s + when;
    case Lapse::Cause::CounterFell:
        return u"the energy counter falls or leaps, and no power bridges it "_s + when;
    case Lapse::Cause::CounterFroze:
        return u"the energy counter stands still, and no power bridges it "_s + when;
    default:
        return u"readings are missing "_s + when;
    }
}

QString witnessText(Witness witness)
{
    switch (witness) {
    case Witness::OtherFiles:
        return u"the run's other files"_s;
    case Witness::Events:
        return u"the events"_s;
    case Witness::ErrorLines:
        return u"the error lines in place of rows"_s;
    case Witness::StatedDuration:
        return u"the job"_s;
    case Witness::AskedRange:
        return u"the range"_s;
    default:
        return u"the recording"_s;
    }
}

/// Among the few samples from `first` on. A logger may have changed its pace since the other end.
double longestStepFrom(const Sampler& sampler, size_t first, size_t count)
{
    double step = 0;
    for (size_t sample = first + 1; sample < std::min(first + count, sampler.times.size()); ++sample) {
        if (!sampler.followsPause(sample))
            step = std::max(step, sampler.times[sample] - sampler.times[sample - 1]);
    }
    return step;
}

bool isTooLongToWait(double seconds, double step, Witness witness)
{
    // A sampler finishes its step before it stops, and a logger reads all of its devices in each round.
    if (witness == Witness::OwnRecord || witness == Witness::SameLog)
        return seconds > std::max(1.75 * step, 0.5);
    return seconds > 0 && seconds >= mostMissingIntervals * step;
}

Range expectedRange(const Sampler& sampler)
{
    constexpr size_t nearSamples = 9;
    Range range = *sampler.sampledRange();
    const auto& [first, last] = sampler.expected;
    if (!first || !sampler.isTimed())
        return range;
    const size_t lastFew = std::max(sampler.times.size(), nearSamples) - nearSamples;
    if (isTooLongToWait(range.low - first->time, longestStepFrom(sampler, 0, nearSamples), first->witness))
        range.low = first->time;
    if (isTooLongToWait(last->time - range.high, longestStepFrom(sampler, lastFew, nearSamples), last->witness))
        range.high = last->time;
    return range;
}

/// The lapses within some stretches.
struct LapsedTime {
    /// Without readings; the energy there is interpolated.
    double unread = 0;
    /// With readings that are evidently wrong, or missing at an end.
    double misread = 0;
    const Lapse* longest = nullptr;
    const Lapse* lost = nullptr;

    void add(const Lapse& lapse, Range stretch)
    {
        if (lapse.isLost)
            lost = lost ? lost : &lapse;
        const bool isCounterGap = lapse.cause == Lapse::Cause::CounterGap;
        if (isCounterGap && stretch.contains(lapse.time.low) && stretch.contains(lapse.time.high))
            return;
        const bool isBridged = isCounterGap || lapse.cause == Lapse::Cause::NoReadings;
        (isBridged ? unread : misread) += lapse.time.overlap(stretch);
        if (!longest || lapse.time.span() > longest->time.span())
            longest = &lapse;
    }
};

LapsedTime lapsedWithin(const std::vector<Lapse>& lapses, const std::vector<Range>& stretches)
{
    LapsedTime lapsed;
    const auto endOf = [](const Lapse& each) { return each.time.high; };
    for (const Range stretch : stretches) {
        for (auto lapse = std::ranges::upper_bound(lapses, stretch.low, {}, endOf);
             lapse != lapses.end() && lapse->time.low < stretch.high; ++lapse)
            lapsed.add(*lapse, stretch);
    }
    return lapsed;
}

} // namespace

Coverage::Coverage(const Sampler& sampler, const std::vector<Lapse>& lapses)
    : m_sampler(sampler)
    , m_lapses(lapses)
    , m_sampled(*sampler.sampledRange())
    , m_expected(expectedRange(sampler))
    , m_interval(lapses.empty() ? 0 : usualStep(sampler.times))
{
}

Completeness Coverage::of(const std::vector<Range>& stretches) const
{
    double whole = 0;
    double before = 0;
    double after = 0;
    for (const Range stretch : stretches) {
        whole += stretch.span();
        before += std::max(0.0, std::min(stretch.high, m_sampled.low) - stretch.low);
        after += std::max(0.0, stretch.high - std::max(stretch.low, m_sampled.high));
    }
    const double allowed = mostMissingShare * whole;
    Completeness completeness;
    if (before + after > allowed)
        completeness.doubtBoth(unsampledEndText(before > after));

    const LapsedTime lapsed = lapsedWithin(m_lapses, stretches);
    if (lapsed.lost)
        completeness.doubtEnergy(lapseText(*lapsed.lost, false));
    const double missing = before + after + lapsed.unread + lapsed.misread;
    const bool isOnlyAFewReadings = missing == lapsed.unread && missing <= 1.001 * mostMissingIntervals * m_interval;
    if (lapsed.longest && missing > allowed && !isOnlyAFewReadings)
        completeness.doubtEnergy(lapseText(*lapsed.longest, lapsed.longest->time.span() <= allowed));
    return completeness;
}

QString Coverage::unsampledEndText(bool isLate) const
{
    if (isLate)
        return u"the samples begin %1 after %2"_s.arg(secondsText(m_sampled.low - m_expected.low),
                                                      witnessText(m_sampler.expected.first->witness));
    return u"the samples end at %1, and %2 at %3"_s.arg(
        secondsText(m_sampled.high), witnessText(m_sampler.expected.last->witness), secondsText(m_expected.high));
}

} // namespace hws

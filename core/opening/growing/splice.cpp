#include "core/opening/growing/splice.h"

#include <cmath>

namespace hws {
namespace {

constexpr size_t comparedSamples = 4;

bool endAlike(const Series& series, const Series& part)
{
    for (size_t back = 1; back <= comparedSamples; ++back) {
        const double own = series.values[series.values.size() - back];
        const double other = part.values[part.values.size() - back];
        if (own != other && !(std::isnan(own) && std::isnan(other)))
            return false;
    }
    return true;
}

/// In a few rows, a constant column is read as a fact and an empty one is dropped, so the short log may lack a series
/// that the run has.
Values valuesWithoutSeries(const Series& series, const Sampler& after, size_t count)
{
    const bool isSteady = std::ranges::any_of(after.facts, [&](const Fact& fact) {
        return fact.group == series.group && fact.name == series.metric && !fact.value.isEmpty();
    });
    return Values(count, isSteady ? series.values.back() : std::nan("")); // NOLINT(*-return-braced-init-list)
}

bool spliceSeries(Series& series, const Sampler& before, const Sampler& after)
{
    const size_t first = before.times.size();
    const Series* old = before.findSeries(series.group, series.metric);
    const Series* part = after.findSeries(series.group, series.metric);
    if (part && (part->kind != series.kind || part->unit != series.unit))
        return false;
    Values added = part ? series.adopted(*part, first) : valuesWithoutSeries(series, after, after.times.size() - first);
    if (part && series.role == SeriesRole::Energy) {
        // A reader may have added up the counter, or mended its wraps.
        const double offset = old ? series.values.back() - old->values.back() : std::nan("");
        if (std::isnan(offset))
            return false;
        std::ranges::for_each(added, [&](double& value) { value += offset; });
        appendSteps(series.leaps, part->leaps, first, series.values.size());
    } else if (old && !series.isState() && !series.isFromCounter && !endAlike(series, *old)) {
        return false;
    }
    series.values = series.values.appended(added);
    return true;
}

bool spliceSampler(Sampler& sampler, const Sampler& before, const Sampler& after)
{
    const size_t first = before.times.size();
    const auto isKnown = [&](const Series& series) { return sampler.findSeries(series.group, series.metric); };
    if (first < comparedSamples || first > sampler.times.size() || first > after.times.size() ||
        !std::ranges::all_of(after.series, isKnown))
        return false;
    for (Series& series : sampler.series) {
        if (!series.isFromFormula && !spliceSeries(series, before, after))
            return false;
    }
    Values times = after.times.decoded(first, after.times.size());
    const double last = sampler.times.back();
    for (double& time : times)
        time = std::max(last, std::round((time - before.times.back() + last) * 1e6) / 1e6);
    appendSteps(sampler.resumptions, after.resumptions, first, sampler.times.size());
    sampler.times = sampler.times.appended(times);
    return true;
}

} // namespace

bool orderLike(Run& part, const Run& run)
{
    if (part.samplers.size() != run.samplers.size())
        return false;
    for (auto place = part.samplers.begin(); const Sampler& sampler : run.samplers) {
        const auto found = std::ranges::find(place, part.samplers.end(), sampler.device, &Sampler::device);
        if (found == part.samplers.end())
            return false;
        std::iter_swap(place++, found);
    }
    return true;
}

std::optional<Run> spliced(const Run& run, const Run& before, const Run& after)
{
    if (!std::ranges::equal(before.warnings, after.warnings, {}, &Warning::kind, &Warning::kind))
        return std::nullopt;
    Run grown = run;
    for (size_t index = 0; index < grown.samplers.size(); ++index) {
        if (!spliceSampler(grown.samplers[index], before.samplers[index], after.samplers[index]))
            return std::nullopt;
    }
    expectAllAlike(grown.samplers, Witness::SameLog);
    return grown;
}

} // namespace hws

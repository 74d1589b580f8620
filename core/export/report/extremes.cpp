#include "core/export/report/extremes.h"

#include <cmath>

namespace hws {
namespace {

std::vector<size_t> stateChanges(const Sampler& sampler, const Values& states)
{
    std::vector<size_t> changes;
    for (size_t index = 0; index < states.size(); ++index) {
        const bool isFirst = index == 0 || sampler.followsPause(index);
        const bool isLast = index + 1 == states.size() || sampler.followsPause(index + 1);
        if (isFirst || isLast || states[index] != states[index - 1])
            changes.push_back(index);
    }
    return changes;
}

void appendExtremes(std::vector<size_t>& kept, const Values& values, size_t first, size_t end, bool keepsGap)
{
    std::optional<size_t> lowest;
    std::optional<size_t> highest;
    std::optional<size_t> gap;
    for (size_t index = first; index < end; ++index) {
        if (std::isnan(values[index])) {
            gap = keepsGap ? gap.value_or(index) : gap;
            continue;
        }
        if (!lowest || values[index] < values[*lowest])
            lowest = index;
        if (!highest || values[index] > values[*highest])
            highest = index;
    }
    for (const auto& index : {lowest, highest, gap}) {
        if (index)
            kept.push_back(*index);
    }
}

} // namespace

std::vector<size_t> extremeSamples(const Sampler& sampler, const Series& series, size_t maxPoints)
{
    const Values values = series.values.decoded();
    if (series.isState()) {
        if (auto changes = stateChanges(sampler, values); changes.size() <= maxPoints)
            return changes;
    }

    constexpr size_t ends = 2;
    const bool keepsGaps =
        maxPoints >= ends + 3 && std::ranges::any_of(values, [](double value) { return std::isnan(value); });
    const size_t stretches = (std::max(maxPoints, ends + 2) - ends) / (keepsGaps ? 3 : 2);
    std::vector<size_t> kept{0, values.size() - 1};
    for (size_t stretch = 0; stretch < stretches; ++stretch)
        appendExtremes(kept, values, stretch * values.size() / stretches, (stretch + 1) * values.size() / stretches,
                       keepsGaps);
    std::ranges::sort(kept);
    kept.erase(std::ranges::unique(kept).begin(), kept.end());
    return kept;
}

std::vector<size_t> resumptionsAmong(const Sampler& sampler, const std::vector<size_t>& kept)
{
    std::vector<size_t> positions;
    for (const size_t resumption : sampler.resumptions) {
        const auto position = static_cast<size_t>(std::ranges::lower_bound(kept, resumption) - kept.begin());
        if (position > 0 && position < kept.size() && (positions.empty() || positions.back() != position))
            positions.push_back(position);
    }
    return positions;
}

} // namespace hws

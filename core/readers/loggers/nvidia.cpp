#include "core/readers/loggers/nvidia.h"

#include <cmath>

namespace hws {
namespace {

void addMaskFromBits(Sampler& sampler, std::span<const std::pair<QStringView, quint64>> bitSeries)
{
    Values masks;
    for (const auto& [name, bit] : bitSeries) {
        const Series* series = findNamedSeries(sampler, name);
        if (!series || series->isState())
            continue;
        masks.resize(series->values.size(), std::nan(""));
        for (size_t sample = 0; sample < masks.size(); ++sample) {
            if (!std::isnan(series->values[sample]))
                masks[sample] =
                    (std::isnan(masks[sample]) ? 0 : masks[sample]) + (series->values[sample] > 0 ? double(bit) : 0);
        }
    }
    if (!masks.empty())
        sampler.series.push_back({.group = u"clock"_s, .metric = u"throttle_reason"_s, .values = std::move(masks)});
}

} // namespace

void makeThrottleMask(Sampler& sampler, std::span<const std::pair<QStringView, quint64>> bitSeries)
{
    constexpr double largestMask = 0xFFFF;
    if (!findNamedSeries(sampler, throttleMetric))
        addMaskFromBits(sampler, bitSeries);
    Series* series = findNamedSeries(sampler, throttleMetric);
    if (!series || series->isState())
        return;
    series->kind = Series::Kind::State;
    series->unit = u"bitmask"_s;
    series->values = series->values.transformed([&](double value) {
        if (!(value >= 0 && value <= largestMask))
            return std::nan("");
        auto known = std::ranges::find(series->masks, quint64(value));
        if (known == series->masks.end())
            known = series->masks.insert(known, quint64(value));
        return double(known - series->masks.begin());
    });
}

} // namespace hws

#include "core/readers/hws/intel_tiles.h"

#include "core/readers/hws/series_builder.h"
#include "core/readers/hws/vocabulary.h"

#include <cmath>

namespace hws {
namespace {

/// Empty unless the length fits. Of the clocks' first readings, hws keeps only the last tile's.
std::vector<Values> valuesByTile(const Fact& leaf, const Values& values, size_t samples)
{
    constexpr size_t mostTiles = 16;
    const bool isMemory = leaf.name.endsWith(u"_memory_free") || leaf.name.endsWith(u"_memory_used");
    const size_t lone = isMemory ? 0 : 1;
    if ((!isMemory && leaf.group != u"clock") || samples <= lone || values.size() <= samples)
        return {};
    const size_t count = (values.size() - lone) / (samples - lone);
    if (count > mostTiles || count * (samples - lone) + lone != values.size())
        return {};
    std::vector<Values> tiles(count, Values(samples, std::nan("")));
    const size_t lost = count * samples - values.size();
    for (size_t index = 0; index < values.size(); ++index)
        tiles[(index + lost) % count][(index + lost) / count] = values[index];
    return tiles;
}

/// A gap in any tile is a gap.
Values acrossTiles(const std::vector<Values>& tiles, bool areMasks)
{
    constexpr double largestMask = 0x1p53;
    Values joined(tiles.front().size(), 0);
    for (size_t sample = 0; sample < joined.size(); ++sample) {
        for (const Values& tile : tiles) {
            const double value = tile[sample];
            if (!areMasks)
                joined[sample] += value / double(tiles.size());
            else if (value >= 0 && value < largestMask && !std::isnan(joined[sample]))
                joined[sample] = double(quint64(joined[sample]) | quint64(value));
            else
                joined[sample] = std::nan("");
        }
    }
    return joined;
}

} // namespace

bool addTileSeries(Sampler& sampler, const Fact& leaf, const QString& unit, const ValueList& list)
{
    const std::vector<Values> tiles = sampler.hardware.vendor == u"Intel"
                                          ? valuesByTile(leaf, list.values.decoded(), sampler.times.size())
                                          : std::vector<Values>();
    if (tiles.empty())
        return false;
    const SeriesRole role = roleOfName(leaf.group, leaf.name);
    if (list.words.empty() && (role == SeriesRole::Clock || role == SeriesRole::ThrottleMask)) {
        const bool areMasks = role == SeriesRole::ThrottleMask;
        sampler.series.push_back(buildSeries(leaf.group, leaf.name, unit, {acrossTiles(tiles, areMasks)}).series);
        sampler.series.back().recordedName = leaf.name + (areMasks ? u" of any tile"_s : u", the mean of the tiles"_s);
    }
    for (size_t tile = 0; tile < tiles.size(); ++tile) {
        const QString name = u"%1_tile%2"_s.arg(leaf.name).arg(tile);
        sampler.series.push_back(buildSeries(leaf.group, name, unit, {Column(tiles[tile]), list.words}).series);
        sampler.series.back().tileOf = leaf.name;
        sampler.series.back().title = u"%1, tile %2"_s.arg(titleOfName(leaf.group, leaf.name)).arg(tile);
    }
    return true;
}

} // namespace hws

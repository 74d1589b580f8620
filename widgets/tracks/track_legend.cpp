#include "widgets/tracks/track_legend.h"

#include "core/workspace/charts/palette.h"
#include "widgets/chart/state_strips.h"
#include "widgets/chart/strokes.h"

namespace hws {

void TrackLegend::add(const QString& title, const TrackContent& content)
{
    Plot states;
    for (const TrackLine& line : content.lines) {
        for (const LineKey& key : line.keys) {
            if (!key.label.isEmpty() && std::ranges::count(m_keys, key) == 0)
                m_keys.push_back(key);
        }
        if (content.isState)
            states.curves.push_back(line.curve);
    }
    const StateStrips strips(states);
    for (const Legend::Entry& state : strips.legendEntries()) {
        std::vector<Legend::Entry>& known = m_statesByTitle[title];
        if (std::ranges::none_of(
                known, [&](const Legend::Entry& each) { return each.label == state.label && each.pen == state.pen; }))
            known.push_back(state);
    }
}

std::vector<Legend::Entry> TrackLegend::entries() const
{
    // The keys of the dashes have no colour, and follow those of the runs.
    std::vector<LineKey> keys = m_keys;
    std::ranges::stable_partition(keys, [](const LineKey& key) { return key.color != neutralColor(); });
    std::vector<Legend::Entry> entries;
    entries.reserve(keys.size());
    for (const LineKey& key : keys)
        entries.push_back({key.label, curvePen({.color = key.color, .dash = key.dash}, 2)});
    for (const auto& [title, states] : m_statesByTitle) {
        entries.push_back({title + u':', Qt::NoPen});
        std::ranges::copy(states, std::back_inserter(entries));
    }
    return entries;
}

} // namespace hws

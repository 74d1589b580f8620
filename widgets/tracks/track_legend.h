#pragma once

#include "core/workspace/tracks/track_content.h"
#include "widgets/chart/legend.h"

namespace hws {

/// Gathers one legend for many tracks: each key once, and then the states of each kind of strip.
class TrackLegend
{
public:
    void add(const QString& title, const TrackContent& content);
    std::vector<Legend::Entry> entries() const;

private:
    std::vector<LineKey> m_keys;
    std::map<QString, std::vector<Legend::Entry>> m_statesByTitle;
};

} // namespace hws

#include "core/model/sampler.h"

namespace hws {

QString Fact::text() const
{
    constexpr qsizetype longestList = 100;
    if (value.isEmpty())
        return dash();
    const bool isLongList = value.startsWith(u'[') && value.size() > longestList;
    const QString shown = isLongList ? value.first(longestList) + u'…' : value;
    return unit.isEmpty() ? shown : shown + u' ' + unit;
}

const Fact* findFact(const std::vector<Fact>& facts, FactRole role)
{
    const auto found = std::ranges::find(facts, role, &Fact::role);
    return found == facts.end() ? nullptr : &*found;
}

QString DeviceKey::label() const
{
    return occurrence > 1 ? name + u" #"_s + QString::number(occurrence) : name;
}

QString DeviceKey::labelWithRank() const
{
    return rank ? u"%1 (rank %2)"_s.arg(label(), rankText()) : label();
}

QString DeviceKey::rankText() const
{
    return rank ? QString::number(*rank) : u"none"_s;
}

bool DeviceKey::operator<(const DeviceKey& other) const
{
    if (rank != other.rank)
        return rank < other.rank;
    return name != other.name ? name < other.name : occurrence < other.occurrence;
}

const Series* Sampler::findSeries(QStringView group, QStringView metric) const
{
    const auto found = std::ranges::find_if(
        series, [&](const Series& candidate) { return candidate.metric == metric && candidate.group == group; });
    return found == series.end() ? nullptr : &*found;
}

const Series* Sampler::findSeries(SeriesRole role) const
{
    const auto found = std::ranges::find(series, role, &Series::role);
    return found == series.end() ? nullptr : &*found;
}

std::optional<Range> Sampler::sampledRange() const
{
    if (times.empty())
        return std::nullopt;
    return Range{times.front(), times.back()};
}

bool Sampler::followsPause(size_t sample) const
{
    return !resumptions.empty() && std::ranges::binary_search(resumptions, sample);
}

} // namespace hws

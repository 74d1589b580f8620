#include "core/model/sampler.h"

namespace hws {
namespace {

template <typename Times>
double medianStep(const Times& times)
{
    constexpr size_t stepsToStudy = 2001;
    Values steps;
    // An odd stride does not lock onto rows that come in pairs or fours.
    for (size_t row = 1; row < times.size(); row += (times.size() / stepsToStudy) | 1U) {
        if (times[row] > times[row - 1])
            steps.push_back(times[row] - times[row - 1]);
    }
    return lowerMedian(std::move(steps));
}

} // namespace

double lowerMedian(Values values)
{
    if (values.empty())
        return 0;
    const auto middle = values.begin() + std::ptrdiff_t((values.size() - 1) / 2);
    std::ranges::nth_element(values, middle);
    return *middle;
}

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

double usualStep(const Values& times)
{
    return medianStep(times);
}

double usualStep(const Column& times)
{
    return medianStep(times);
}

std::optional<double> usualWatts(const Sampler& sampler, Range time)
{
    const Series* power = sampler.findSeries(SeriesRole::Power);
    double sum = 0;
    double count = 0;
    if (power)
        forEachSample(sampler.times, power->values, 0, power->values.size(), [&](size_t, double when, double watts) {
            if (time.contains(when) && watts > 0) {
                sum += watts;
                ++count;
            }
        });
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

Range sharedTime(const Sampler& one, const Sampler& other)
{
    return {std::max(one.times.front(), other.times.front()), std::min(one.times.back(), other.times.back())};
}

std::optional<Range> sampledRangeOf(const std::vector<Sampler>& samplers)
{
    std::optional<Range> whole;
    for (const Sampler& sampler : samplers) {
        if (const std::optional<Range> own = sampler.sampledRange())
            whole = whole.value_or(*own).united(*own);
    }
    return whole;
}

void expectAllAlike(std::vector<Sampler>& samplers, Witness witness)
{
    const std::optional<Range> whole = sampledRangeOf(samplers);
    if (!whole)
        return;
    for (Sampler& sampler : samplers)
        sampler.expected.widen(*whole, witness);
}

} // namespace hws

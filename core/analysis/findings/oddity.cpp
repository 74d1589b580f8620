#include "core/analysis/findings/peers.h"
#include "core/analysis/statistics/median.h"

#include <cmath>

namespace hws {
namespace {

QString spokenName(const PeerMeasure& measure)
{
    return measure.spokenName.isEmpty() ? measure.name : measure.spokenName;
}

/// "+12.0%" or "-8.3% to -5.0%"
QString percentsText(const Departure& departure)
{
    const Values percents = departure.percents();
    if (percents.empty())
        return u"above 0"_s;
    const auto [lowest, highest] = std::ranges::minmax(percents);
    const QString low = changeText(lowest);
    const QString high = changeText(highest);
    return low == high ? low : u"%1 to %2"_s.arg(low, high);
}

QString leadingText(const Departure& departure, const PeerMeasure& measure)
{
    QString text = spokenName(measure) + u' ';
    QString verdict;
    if (measure.higherIsBetter)
        verdict = *measure.higherIsBetter == departure.isAbove() ? u", better"_s : u", worse"_s;
    const auto [lowest, highest] = std::ranges::minmax(departure.usual);
    if (lowest != highest)
        return text + percentsText(departure) + (verdict.isEmpty() ? verdict : u" (%1)"_s.arg(verdict.mid(2)));
    return text + u"%1 against a median of %2 (%3%4)"_s.arg(quantityText(median(departure.values), measure.unit),
                                                            quantityText(lowest, measure.unit), percentsText(departure),
                                                            verdict);
}

} // namespace

bool Departure::isAbove() const
{
    return median(values) > median(usual);
}

Values Departure::percents() const
{
    Values changes;
    for (size_t index = 0; index < values.size(); ++index) {
        if (usual[index] != 0)
            changes.push_back(100 * (values[index] - usual[index]) / std::abs(usual[index]));
    }
    return changes;
}

std::optional<Departure> departureOf(const std::vector<PeerMeasure>& measures, size_t measure, const PeerSet& members,
                                     const PeerSet& group)
{
    Values own;
    Values others;
    for (const size_t peer : group) {
        if (const double value = measures[measure].values[peer]; !std::isnan(value))
            (std::ranges::binary_search(members, peer) ? own : others).push_back(value);
    }
    if (own.empty() || others.empty())
        return std::nullopt;
    return Departure{measure, own, Values(own.size(), median(others))};
}

std::vector<PeerMeasure> commonMeasures(const Values& values)
{
    return {PeerMeasure{.name = u"time"_s, .unit = u"s"_s, .values = values, .isFitted = true},
            PeerMeasure{.name = u"energy"_s, .unit = u"J"_s, .values = values, .isFitted = true},
            PeerMeasure{.name = u"mean_power"_s, .unit = u"W"_s, .values = values, .spokenName = u"mean power"_s},
            PeerMeasure{.name = u"clock"_s, .unit = u"MHz"_s, .values = values},
            PeerMeasure{.name = u"utilisation"_s, .unit = u"%"_s, .values = values, .leastDifference = 1}};
}

void absorb(Oddity& oddity, const Oddity& other)
{
    oddity.peers.insert(oddity.peers.end(), other.peers.begin(), other.peers.end());
    std::ranges::sort(oddity.peers);
    oddity.peers.erase(std::ranges::unique(oddity.peers).begin(), oddity.peers.end());
    for (const Departure& departure : other.departures) {
        const auto known = std::ranges::lower_bound(oddity.departures, departure.measure, {}, &Departure::measure);
        if (known == oddity.departures.end() || known->measure != departure.measure) {
            oddity.departures.insert(known, departure);
        } else {
            known->values.insert(known->values.end(), departure.values.begin(), departure.values.end());
            known->usual.insert(known->usual.end(), departure.usual.begin(), departure.usual.end());
        }
    }
}

Finding describeOddity(const Oddity& oddity, const std::vector<PeerMeasure>& measures, const QString& subject)
{
    Finding finding{.kind = oddity.peers.size() > 1 ? Finding::Kind::Cluster : Finding::Kind::Outlier};
    const Departure& leading = oddity.departures.front();
    if (const double change = median(leading.percents()); !std::isnan(change))
        finding.changePercent = change;

    QStringList others;
    for (const Departure& departure : oddity.departures) {
        finding.quantities << measures[departure.measure].name;
        if (&departure != &leading)
            others << spokenName(measures[departure.measure]) + u' ' + percentsText(departure);
    }
    finding.message = subject + u": "_s + leadingText(leading, measures[leading.measure]) +
                      (others.isEmpty() ? QString() : u"; also "_s + listText(others, 4)) + u'.';
    return finding;
}

} // namespace hws

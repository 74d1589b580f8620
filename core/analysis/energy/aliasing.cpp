#include "core/analysis/energy/aliasing.h"

#include "core/analysis/line_bins.h"

#include <QHash>

#include <cmath>

namespace hws {
namespace {

/// The usual time from one start to the next, for each name that comes often. Numbers in names are left out.
Values iterationPeriods(const std::vector<PhaseStretch>& stretches)
{
    constexpr size_t fewestIterations = 8;
    QHash<QString, Values> starts;
    for (const PhaseStretch& stretch : stretches) {
        if (!stretch.isSpan && stretch.count == 1)
            starts[QString(stretch.name).removeIf([](QChar each) { return each.isDigit(); })].push_back(
                stretch.range.low);
    }
    Values periods;
    for (const Values& times : std::as_const(starts)) {
        if (times.size() >= fewestIterations)
            periods.push_back(usualStep(times));
    }
    std::ranges::sort(periods);
    return periods;
}

/// Aliasing: every few readings, the sensor samples nearly the same point of an iteration again.
bool isInStep(double iteration, double sensorPeriod)
{
    constexpr int fewReadings = 4;
    constexpr double smallDrift = 0.06;
    for (int readings = 1; readings <= fewReadings && iteration > 0; ++readings) {
        const double iterations = readings * sensorPeriod / iteration;
        if (iterations > 0.5 && std::abs(iterations - std::round(iterations)) < smallDrift)
            return true;
    }
    return false;
}

Values meansOfEachSecond(const Sampler& sampler, const Series& series, const Values& edges)
{
    std::vector<LineBin> bins(edges.size() - 1);
    addToBins(sampler, series, 0, edges, bins);
    Values means(bins.size());
    std::ranges::transform(bins, means.begin(), &LineBin::mean);
    return means;
}

/// A GPU that is busy for the same part of every second draws about the same in each. Gives the second at which it does
/// not.
std::optional<double> startOfFalseWave(const Sampler& sampler)
{
    constexpr size_t seconds = 5;
    const Series* busy = sampler.findSeries(SeriesRole::Utilisation);
    const Range time = *sampler.sampledRange();
    if (!busy || time.span() > double(sampler.times.size()) / 4)
        return std::nullopt;
    Values edges(size_t(time.span()) + 1);
    if (edges.size() <= seconds)
        return std::nullopt;
    for (size_t second = 0; second < edges.size(); ++second)
        edges[second] = time.low + double(second);
    const Values percents = meansOfEachSecond(sampler, *busy, edges);
    Values watts;
    for (size_t first = 0; first + seconds <= percents.size(); ++first) {
        const auto [leastBusy, mostBusy] = std::ranges::minmax(std::span(percents).subspan(first, seconds));
        if (!(leastBusy > 15 && mostBusy < 85 && mostBusy - leastBusy < 6))
            continue;
        if (watts.empty())
            watts = meansOfEachSecond(sampler, *sampler.findSeries(SeriesRole::Power), edges);
        if (const auto [lowest, highest] = std::ranges::minmax(std::span(watts).subspan(first, seconds));
            highest > 1.5 * lowest)
            return edges[first];
    }
    return std::nullopt;
}

} // namespace

QString aliasingOf(const Sampler& sampler, const std::vector<PhaseStretch>& stretches)
{
    const PowerSensor& sensor = sampler.sensor;
    if (!sensor.hasBlindSpots())
        return {};
    const auto sentence = [&](const QString& evidence) {
        return u"%1, and the sensor sees only %2 of every %3; the load may alias with it, so measure many seconds, or vary the iterations' length"_s
            .arg(evidence, quantityText(sensor.window, u"s"_s), quantityText(sensor.period, u"s"_s));
    };
    for (const double period : iterationPeriods(stretches)) {
        if (isInStep(period, sensor.period))
            return sentence(u"its iterations repeat every %1"_s.arg(quantityText(period, u"s"_s)));
    }
    if (const std::optional<double> start = startOfFalseWave(sampler))
        return sentence(
            u"from %1 on its power swings while its utilisation is steady"_s.arg(quantityText(start, u"s"_s)));
    return {};
}

} // namespace hws

#include "core/analysis/occurrences.h"

#include "core/analysis/energy/sensor_lag.h"
#include "core/analysis/phases.h"
#include "core/analysis/statistics/median.h"
#include "core/model/parallel.h"

#include <QRegularExpression>

#include <numeric>

namespace hws {
namespace {

/// Fewer give no median and spread worth stating.
constexpr qsizetype fewestOccurrences = 8;

const QRegularExpression& numberInName()
{
    static const QRegularExpression number(u"[0-9]+"_s);
    return number;
}

/// Iterations are numbered in even steps. "size 128", "size 256" and "size 512" are different work.
bool countsEvenly(const QStringList& names)
{
    std::vector<std::set<double>> fields;
    for (const QString& name : names) {
        size_t field = 0;
        for (const QRegularExpressionMatch& number : numberInName().globalMatch(name)) {
            fields.resize(std::max(fields.size(), ++field));
            fields[field - 1].insert(number.captured().toDouble());
        }
    }
    return std::ranges::all_of(fields, [](const std::set<double>& numbers) {
        Values steps(numbers.size());
        std::adjacent_difference(numbers.begin(), numbers.end(), steps.begin());
        steps.erase(steps.begin());
        return 4 * std::ranges::count(steps, median(steps)) >= 3 * std::ssize(steps);
    });
}

double longestIntervalInEnergy(const Run& run, const RunSummary& summary)
{
    double step = 0;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        if (summary.samplers[index].bearsOnFigures)
            step = std::max(step, usualStep(run.samplers[index].times));
    }
    return step;
}

/// By repetition, and then by occurrence.
std::vector<Values> energiesOfSampler(const Sampler& sampler, const PhaseFamilies& families,
                                      const QHash<QString, size_t>& places)
{
    const EnergyCurve curve = energyCurve(sampler);
    std::vector<Values> joules(size_t(places.size()));
    for (const PhaseStretch& stretch : phaseStretches(sampler)) {
        const auto place = places.constFind(families.of(stretch.name));
        if (const std::optional<double> energy = curve.between(sampler.times, stretch.range);
            energy && !stretch.isSpan && place != places.constEnd())
            joules[*place].push_back(*energy);
    }
    return joules;
}

} // namespace

PhaseFamilies::PhaseFamilies(const std::vector<Phase>& phases)
{
    if (std::ssize(phases) < fewestOccurrences)
        return;
    QHash<QString, QStringList> members;
    for (const Phase& phase : phases)
        members[QString(phase.name).replace(numberInName(), u"N"_s)] << phase.name;
    for (auto family = members.cbegin(); family != members.cend(); ++family) {
        for (const QString& name :
             family->size() >= fewestOccurrences && countsEvenly(*family) ? *family : QStringList())
            m_families.insert(name, family.key());
    }
}

std::vector<Phase> phasesByFamily(const Run& run, const RunSummary& summary)
{
    if (!summary.timelineSampler)
        return summary.phases;
    const PhaseFamilies families(summary.phases);
    std::vector<Phase> rolled;
    QHash<QString, size_t> places;
    for (const Phase& phase : summary.phases) {
        const QString name = families.of(phase.name);
        if (!places.contains(name)) {
            places.insert(name, rolled.size());
            rolled.emplace_back(phase).name = name;
            continue;
        }
        Phase& family = rolled[places.value(name)];
        family.count += phase.count;
        family.duration = family.duration.value_or(0) + phase.duration.value_or(0);
        family.devicesWithout = std::max(family.devicesWithout, phase.devicesWithout);
        addEnergyOf(family, phase);
    }
    if (rolled.size() == summary.phases.size())
        return rolled;

    QHash<QString, std::vector<Range>> rangesOfFamilies;
    for (const PhaseStretch& stretch : summary.timeline) {
        if (const QString name = families.of(stretch.name); name != stretch.name && !stretch.isSpan)
            rangesOfFamilies[name].push_back(stretch.range);
    }
    const double step = longestIntervalInEnergy(run, summary);
    for (auto ranges = rangesOfFamilies.cbegin(); ranges != rangesOfFamilies.cend(); ++ranges) {
        Phase& family = rolled[places.value(ranges.key())];
        family.isTooShort = family.duration < double(fewestTrustedSamples) * step ||
                            meanUnbrokenSeconds(*ranges) < summary.shortestTrustedStretch ||
                            isBlurredByUnknownLag(family);
    }
    return rolled;
}

Values Repetition::durations() const
{
    Values seconds(occurrences.size());
    std::ranges::transform(occurrences, seconds.begin(), [](const PhaseStretch& each) { return each.range.span(); });
    return seconds;
}

std::vector<Repetition> repetitionsOf(const Run& run, const RunSummary& summary)
{
    if (!run.stages.empty() || std::ssize(summary.timeline) < fewestOccurrences)
        return {};
    const PhaseFamilies families(summary.phases);
    std::map<QString, std::vector<PhaseStretch>> byName;
    for (const PhaseStretch& stretch : summary.timeline) {
        if (!stretch.isSpan)
            byName[families.of(stretch.name)].push_back(stretch);
    }
    std::vector<Repetition> repetitions;
    for (auto& [name, occurrences] : byName) {
        const auto isOneOccurrence = [](const PhaseStretch& stretch) { return stretch.count == 1; };
        if (std::ssize(occurrences) >= fewestOccurrences && std::ranges::all_of(occurrences, isOneOccurrence))
            repetitions.push_back({name, std::move(occurrences)});
    }
    std::ranges::stable_sort(repetitions, std::greater(), [](const Repetition& each) {
        const Values seconds = each.durations();
        return std::accumulate(seconds.begin(), seconds.end(), 0.0);
    });
    return repetitions;
}

std::vector<Values> occurrenceEnergies(const Run& run, const RunSummary& summary,
                                       const std::vector<Repetition>& repetitions)
{
    std::vector<Values> sums(repetitions.size());
    if (repetitions.empty() || summary.devicesInEnergy() == 0 || !summary.completeness.energyDoubt.isEmpty())
        return sums;
    QHash<QString, size_t> places;
    for (size_t place = 0; place < sums.size(); ++place) {
        places.insert(repetitions[place].name, place);
        sums[place].resize(repetitions[place].occurrences.size());
    }
    const PhaseFamilies families(summary.phases);
    std::vector<std::vector<Values>> ofSamplers(run.samplers.size());
    parallelFor(ofSamplers.size(), [&](size_t index) {
        if (summary.samplers[index].isCounted && summary.samplers[index].energy)
            ofSamplers[index] = energiesOfSampler(run.samplers[index], families, places);
    });
    for (const std::vector<Values>& own : ofSamplers) {
        for (size_t place = 0; place < own.size(); ++place) {
            if (own[place].size() == sums[place].size())
                std::ranges::transform(sums[place], own[place], sums[place].begin(), std::plus());
            else
                sums[place].clear();
        }
    }
    return sums;
}

} // namespace hws

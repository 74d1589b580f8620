#include "core/analysis/findings/run_findings.h"
#include "core/analysis/occurrences.h"
#include "core/analysis/statistics/median.h"

#include <cmath>

namespace hws {
namespace {

std::optional<Finding> slowOccurrences(const Repetition& repetition, const Sampler& sampler, RunId run)
{
    // The threshold is high, because among hundreds of skewed times a few are long by chance.
    constexpr double leastScore = 8;
    constexpr double leastShare = 0.5;
    constexpr double leastSeconds = 0.01;
    constexpr double deviationsPerSigma = 0.6745;
    Values seconds = repetition.durations();
    // No event ends the last occurrence, so its time includes whatever the program did afterwards.
    if (repetition.occurrences.back().range.high >= sampler.times.back())
        seconds.pop_back();
    const double usual = median(seconds);
    Values deviations(seconds.size());
    std::ranges::transform(seconds, deviations.begin(), [&](double each) { return std::abs(each - usual); });
    const double limit = usual + std::max({leastScore * median(std::move(deviations)) / deviationsPerSigma,
                                           leastShare * usual, leastSeconds, 1.5 * sampler.timeBase.resolution});
    const auto count = std::ranges::count_if(seconds, [&](double each) { return each > limit; });
    if (count == 0 || usual <= 0)
        return std::nullopt;
    const auto place = size_t(std::ranges::max_element(seconds) - seconds.begin());
    const PhaseStretch& slowest = repetition.occurrences[place];
    const QString subject = slowest.name == repetition.name
                                ? u"Occurrence %1 of %2"_s.arg(QString::number(place + 1), slowest.name)
                                : slowest.name;
    QString message = u"%1 takes %2, %3 times the median of %4."_s.arg(subject, quantityText(seconds[place], u"s"_s),
                                                                       fixedNumber(seconds[place] / usual, 1),
                                                                       quantityText(usual, u"s"_s));
    if (count > 1)
        message += u" In all, %1 of %2 are slow."_s.arg(count).arg(repetition.occurrences.size());
    Finding finding{.message = message,
                    .quantities = QStringList{u"time"_s},
                    .changePercent = 100 * (seconds[place] - usual) / usual,
                    .runs = std::vector{run},
                    .time = slowest.range};
    finding.where.emplace_back(u"phase"_s, repetition.name);
    finding.where.emplace_back(u"occurrence"_s, QString::number(place + 1));
    return finding;
}

} // namespace

std::vector<Finding> findSlowOccurrences(const OpenRun& run)
{
    std::vector<Finding> findings;
    const std::optional<size_t> sampler = run.summary->timelineSampler;
    if (!sampler)
        return findings;
    for (const Repetition& repetition : repetitionsOf(*run.run, *run.summary)) {
        if (std::optional<Finding> finding = slowOccurrences(repetition, run.run->samplers[*sampler], run.id))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

} // namespace hws

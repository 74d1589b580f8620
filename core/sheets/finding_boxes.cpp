#include "core/sheets/finding_boxes.h"

#include "core/analysis/findings/run_findings.h"
#include "core/analysis/statistics/median.h"

#include <map>

namespace hws {
namespace {

Sentences::Sentence findingSentence(const Finding& finding, const OpenRun& run, const TimeAxis& axis)
{
    Link link{.run = run.id, .metric = finding.metric, .isCulprit = !finding.devices.empty()};
    if (!finding.devices.empty())
        link.device = finding.devices.front();
    auto sampler = std::ranges::find(run.run->samplers, link.device, &Sampler::device);
    if (const std::optional<size_t> timed = run.summary->timelineSampler; timed && !link.device)
        sampler = run.run->samplers.begin() + std::ptrdiff_t(*timed);
    if (finding.time && finding.time->span() > 0 && sampler != run.run->samplers.end()) {
        // The margins show the clock before and after.
        const double margin = finding.time->span() / 2;
        link.zoom = Range{std::max(finding.time->low - margin, sampler->times.front()),
                          std::min(finding.time->high + margin, sampler->times.back())}
                        .shifted(axis.offset(*sampler));
    }
    constexpr std::array tones{Sentences::Tone::Neutral, Sentences::Tone::Doubt, Sentences::Tone::Bad};
    return {finding.message, tones.at(size_t(finding.urgency())), link};
}

void addScalingSentences(Sentences& sentences, const Matrix& matrix)
{
    std::map<size_t, Values> fractionsByCategory;
    for (const Fit& fit : matrix.fits) {
        if (fit.model == Fit::Model::Amdahl)
            fractionsByCategory[fit.along].push_back(fit.serialFraction());
    }
    for (const auto& [category, fractions] : fractionsByCategory) {
        const auto [lowest, highest] = std::ranges::minmax(fractions);
        const QString spread = u" (the median of %1 series, from %2 to %3)"_s.arg(
            QString::number(fractions.size()), fixedNumber(lowest, 3), fixedNumber(highest, 3));
        sentences.sentences.push_back({u"Along %1, Amdahl's law gives a serial fraction of %2%3."_s.arg(
            matrix.campaign.categories[category].spokenName(), fixedNumber(median(fractions), 3),
            fractions.size() > 1 ? spread : QString())});
    }
}

} // namespace

void addFindingsBox(Sheet& sheet, const OpenRun& run, const TimeAxis& axis)
{
    const Findings found = findInRun(run);
    Sentences sentences;
    for (const Finding& finding : found.findings)
        sentences.sentences.push_back(findingSentence(finding, run, axis));
    addBox(sheet, {u"Findings"_s, std::move(sentences)});
}

Sheet analysisSheet(const Analysis& analysis, const TimeAxis& axis)
{
    Sentences sentences;
    for (const Finding& finding : analysis.found.findings)
        sentences.sentences.push_back(findingSentence(finding, *analysis.runs.value(finding.runs.front()), axis));
    if (sentences.sentences.empty())
        sentences.sentences.push_back({u"No findings."_s, Sentences::Tone::Good});
    addScalingSentences(sentences, analysis.matrix);
    return {{u"Findings"_s, std::move(sentences), analysis.found.notes.join(u' ')}};
}

} // namespace hws

#include "core/analysis/comparison.h"

#include "core/analysis/welch.h"

#include <QSet>

#include <numeric>

namespace hws {

QString quantityName(Quantity quantity)
{
    return quantity == Quantity::Time ? u"time"_s : u"energy"_s;
}

Comparison::Measure measureOf(Quantity quantity)
{
    if (quantity == Quantity::Time)
        return [](const Phase& phase) { return phase.duration; };
    return [](const Phase& phase) { return phase.energy; };
}

QString runStatus(const Run& run)
{
    for (const QString& status : {u"error"_s, u"pending"_s}) {
        if (std::ranges::any_of(run.stages, [&](const Phase& stage) { return stage.status == status; }))
            return status;
    }
    return run.stages.empty() ? QString() : u"ok"_s;
}

Comparison::Comparison(std::vector<ComparedSide> sides)
    : m_sides(std::move(sides))
{
    QSet<QString> known;
    QStringList spanNames;
    for (const ComparedSide& side : m_sides) {
        std::vector<Figures>& ofSide = m_figures.emplace_back();
        for (const ComparedSide::Member& member : side.members) {
            const RunSummary& summary = *member.summary;
            Figures figures{
                Phase{.duration = summary.duration, .energy = summary.energy, .status = runStatus(*member.run)}};
            QHash<QString, int> occurrences;
            const auto add = [&](const Phase& phase, QStringList& names) {
                const int occurrence = ++occurrences[phase.name];
                const QString name = occurrence > 1 ? phase.name + u" #%1"_s.arg(occurrence) : phase.name;
                figures.phases.insert(name, &phase);
                if (!known.contains(name))
                    names.append(*known.insert(name));
            };
            for (const Phase& phase : summary.phases)
                add(phase, m_phaseNames);
            for (const Phase& span : summary.spans)
                add(span, spanNames);
            ofSide.push_back(std::move(figures));
        }
    }
    m_firstSpan = m_phaseNames.size();
    m_phaseNames += spanNames;
}

Values Comparison::values(size_t side, const std::optional<QString>& phase, Measure measure) const
{
    Values values;
    for (const Figures& figures : m_figures[side]) {
        const Phase* found = figures.find(phase);
        const std::optional<double> value = found ? measure(*found) : std::nullopt;
        if (!value)
            return {};
        values.push_back(*value);
    }
    return values;
}

std::optional<double> Comparison::mean(size_t side, const std::optional<QString>& phase, Measure measure) const
{
    const Values all = values(side, phase, measure);
    if (all.empty())
        return std::nullopt;
    return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
}

bool Comparison::completed(size_t side, const std::optional<QString>& phase) const
{
    return std::ranges::all_of(m_figures[side], [&](const Figures& figures) {
        const Phase* found = figures.find(phase);
        return found && found->completed();
    });
}

bool Comparison::isTooShort(const QString& phase) const
{
    return std::ranges::any_of(m_figures, [&](const std::vector<Figures>& ofSide) {
        return std::ranges::any_of(ofSide, [&](const Figures& figures) {
            const Phase* found = figures.find(phase);
            return found && found->isTooShort;
        });
    });
}

std::optional<Spread> Comparison::spread(const std::optional<QString>& phase, Measure measure) const
{
    std::vector<std::pair<double, size_t>> competitors;
    for (size_t side = 0; side < m_sides.size(); ++side) {
        const double value = mean(side, phase, measure).value_or(0);
        if (value > 0 && completed(side, phase))
            competitors.emplace_back(value, side);
    }
    if (competitors.size() < 2)
        return std::nullopt;
    const auto figure = &std::pair<double, size_t>::first;
    const auto [lowest, lowestSide] = *std::ranges::min_element(competitors, {}, figure);
    const auto [highest, highestSide] = *std::ranges::max_element(competitors, {}, figure);
    return Spread{100 * (highest - lowest) / lowest, lowestSide, highestSide};
}

Change Comparison::change(size_t side, const std::optional<QString>& phase, Quantity quantity) const
{
    const Measure measure = measureOf(quantity);
    Change change{side, phase, quantity, mean(0, phase, measure), mean(side, phase, measure)};
    // What failed early has not become faster.
    if (!change.baseline || !change.value || *change.baseline <= 0 || !completed(0, phase) || !completed(side, phase))
        return change;
    const double percent = 100 * (*change.value - *change.baseline) / *change.baseline;
    change.percent = percent;
    if (const std::optional<double> margin = welchMargin(values(0, phase, measure), values(side, phase, measure))) {
        const double marginPercent = 100 * *margin / *change.baseline;
        change.interval = Range{percent - marginPercent, percent + marginPercent};
    }
    return change;
}

std::vector<Change> Comparison::changes() const
{
    std::vector<std::optional<QString>> phases{std::nullopt};
    phases.insert(phases.end(), m_phaseNames.begin(), m_phaseNames.end());
    std::vector<Change> all;
    for (size_t side = 1; side < m_sides.size(); ++side) {
        for (const std::optional<QString>& phase : phases) {
            for (const Quantity quantity : {Quantity::Time, Quantity::Energy}) {
                Change each = change(side, phase, quantity);
                if (each.baseline || each.value)
                    all.push_back(std::move(each));
            }
        }
    }
    return all;
}

std::vector<KeyDifference> Comparison::keyDifferences() const
{
    // 20 s against 21 s is listed, whichever way the division rounds.
    constexpr double smallestSpread = 5 - 1e-9;
    std::vector<KeyDifference> differences;
    for (const QString& phase : m_phaseNames.first(m_firstSpan)) {
        for (const Quantity quantity : {Quantity::Time, Quantity::Energy}) {
            const std::optional<Spread> found = spread(phase, measureOf(quantity));
            if (found && found->percent >= smallestSpread)
                differences.push_back({phase, quantity, *found});
        }
    }
    std::ranges::stable_sort(differences, std::greater(),
                             [](const KeyDifference& each) { return each.spread.percent; });
    return differences;
}

} // namespace hws

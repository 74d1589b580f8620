#include "core/analysis/comparison/comparison.h"

#include "core/analysis/statistics/median.h"

#include <cmath>
#include <numeric>

namespace hws {

namespace {

QString scopeText(const RunSummary& summary)
{
    QStringList kinds;
    for (const DeviceKind kind : summary.energyKinds)
        kinds << deviceKindName(kind);
    return kinds.isEmpty() ? summary.energyScope : u"%1 (%2)"_s.arg(summary.energyScope, kinds.join(u", "_s));
}

} // namespace

ComparedSide ComparedSide::of(const std::vector<const OpenRun*>& runs)
{
    ComparedSide side;
    for (const OpenRun* open : runs)
        side.members.push_back({open->label, open->run.get(), open->summary.get()});
    return side;
}

Comparison::Comparison(std::vector<ComparedSide> sides, Phases phases)
    : m_sides(std::move(sides))
{
    QStringList spanNames;
    std::set<Quantity> further;
    for (const ComparedSide& side : m_sides) {
        std::vector<Figures>& ofSide = m_figures.emplace_back();
        for (const ComparedSide::Member& member : side.members) {
            const RunSummary& summary = *member.summary;
            Figures figures{asOnePhase(*member.run, summary), {}, summary.devicesInEnergy()};
            for (const Quantity quantity : quantitiesBesideEnergy(member.factors.whole))
                further.insert(quantity);
            QHash<QString, int> occurrences;
            const auto add = [&](const Phase& phase, QStringList& names) {
                const int occurrence = ++occurrences[phase.name];
                const QString name = occurrence > 1 ? phase.name + u" #%1"_s.arg(occurrence) : phase.name;
                figures.phases.insert(name, &phase);
                if (!hasPhase(name))
                    names.append(*m_knownPhases.insert(name));
            };
            for (const Phase& phase : phases == Phases::ByFamily ? summary.shownPhases : summary.phases)
                add(phase, m_phaseNames);
            for (const Phase& span : summary.spans)
                add(span, spanNames);
            ofSide.push_back(std::move(figures));
        }
        m_fullest.push_back(size_t(std::ranges::max_element(ofSide, {}, &Figures::devicesInEnergy) - ofSide.begin()));
    }
    m_furtherQuantities.assign(further.begin(), further.end());
    m_firstSpan = m_phaseNames.size();
    m_phaseNames += spanNames;
}

std::vector<Quantity> Comparison::quantities() const
{
    std::vector<Quantity> all{Quantity::Time, Quantity::Energy};
    all.insert(all.end(), m_furtherQuantities.begin(), m_furtherQuantities.end());
    return all;
}

QString Comparison::unitOf(Quantity quantity, const std::optional<QString>& phase) const
{
    const RunFactors& factors = m_sides.front().members.front().factors;
    return rowOf(quantity).unit(phase ? factors.phases.value(*phase, factors.whole) : factors.whole);
}

Figure Comparison::figure(size_t side, const std::optional<QString>& phase, Quantity quantity) const
{
    return {quantity, mean(side, phase, quantity), unitOf(quantity, phase),
            doubt(side, phase, quantity).value_or(ComparisonDoubt()).reason};
}

std::optional<double> Comparison::valueOf(size_t side, size_t member, const std::optional<QString>& phase,
                                          const Measured& measured) const
{
    const Phase* found = m_figures[side][member].find(phase);
    if (!found)
        return std::nullopt;
    // The second stage of a name goes by "name #2" only here.
    const Factors factors = m_sides[side].members[member].factors.of(phase ? found->name : phase);
    if (const auto* quantity = std::get_if<Quantity>(&measured))
        return figureOf(*quantity, *found, factors).value;
    return std::get<Measure>(measured)(*found, factors);
}

Values Comparison::values(size_t side, const std::optional<QString>& phase, const Measured& measured) const
{
    Values values;
    for (size_t member = 0; member < m_figures[side].size(); ++member) {
        const std::optional<double> value = valueOf(side, member, phase, measured);
        if (!value)
            return {};
        values.push_back(*value);
    }
    return values;
}

std::optional<double> Comparison::mean(size_t side, const std::optional<QString>& phase, const Measured& measured) const
{
    return middleOf(side, values(side, phase, measured));
}

std::optional<double> Comparison::meanOfPart(size_t side, LedgerPart part) const
{
    Values joules;
    for (const ComparedSide::Member& member : m_sides[side].members) {
        if (member.summary->ledger.isEmpty())
            return std::nullopt;
        joules.push_back(member.summary->ledger[part].joules);
    }
    return middleOf(side, joules);
}

std::optional<double> Comparison::middleOf(size_t side, const Values& all) const
{
    if (all.empty())
        return std::nullopt;
    if (m_sides[side].isByMedian)
        return median(all);
    return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
}

std::optional<ComparisonDoubt> Comparison::doubt(size_t side, const std::optional<QString>& phase,
                                                 Quantity quantity) const
{
    const Figures& baseline = m_figures.front()[m_fullest.front()];
    const RunSummary& usual = *m_sides.front().members[m_fullest.front()].summary;
    const Phase* usualPhase = baseline.find(phase);
    for (size_t index = 0; index < m_figures[side].size(); ++index) {
        const ComparedSide::Member& member = m_sides[side].members[index];
        const Figures& figures = m_figures[side][index];
        const Phase* found = figures.find(phase);
        if (!found)
            return ComparisonDoubt{&member, u"it has no such phase"_s};
        if (const QString& own = found->completeness.doubt(quantity); !own.isEmpty())
            return ComparisonDoubt{&member, own};
        if (usualPhase && found->devicesWithout > usualPhase->devicesWithout)
            return ComparisonDoubt{&member, u"the phase is missing on %1 that the baseline has it on"_s.arg(countText(
                                                found->devicesWithout - usualPhase->devicesWithout, u"device"_s))};
        if (quantity == Quantity::Time || !found->energy || !usual.energy)
            continue;
        const RunSummary& summary = *member.summary;
        if (summary.energyKinds != usual.energyKinds ||
            (summary.energyKinds.empty() && summary.energyScope != usual.energyScope))
            return ComparisonDoubt{&member, u"its energy is that of %1, and the baseline's that of %2"_s.arg(
                                                scopeText(summary), scopeText(usual))};
        if (figures.devicesInEnergy < baseline.devicesInEnergy)
            return ComparisonDoubt{&member, u"its energy covers %1, and the baseline's %2"_s.arg(
                                                countText(figures.devicesInEnergy, u"device"_s),
                                                QString::number(baseline.devicesInEnergy))};
        if (figures.devicesInEnergy < devicesInEnergy(side))
            return ComparisonDoubt{
                &member, u"its energy covers %1, and that of another repeat %2"_s.arg(
                             countText(figures.devicesInEnergy, u"device"_s), QString::number(devicesInEnergy(side)))};
    }
    return std::nullopt;
}

std::optional<double> Comparison::margin(size_t first, size_t second, const std::optional<QString>& phase,
                                         Quantity quantity) const
{
    const auto errorOf = [&](size_t side) -> std::optional<MeanError> {
        if (m_sides[side].isByMedian)
            return std::nullopt;
        const std::optional<StatedSpread>& stated = m_sides[side].members.front().run->statedSpread;
        if (m_sides[side].members.size() > 1 || phase || !stated)
            return errorOfMean(values(side, phase, quantity));
        std::optional<double> error = stated->seconds;
        if (quantity != Quantity::Time) {
            // The further quantities grow with the energy.
            Phase higher = m_figures[side].front().whole;
            if (!stated->joules || !higher.energy)
                return std::nullopt;
            *higher.energy += *stated->joules;
            const Figure upper = figureOf(quantity, higher, m_sides[side].members.front().factors.whole);
            error = upper.value.value_or(0) - mean(side, phase, quantity).value_or(0);
        }
        return error ? std::optional(MeanError{*error * *error, size_t(stated->repeats)}) : std::nullopt;
    };
    const std::optional<MeanError> one = errorOf(first);
    const std::optional<MeanError> other = errorOf(second);
    return one && other ? welchMargin(*one, *other) : std::nullopt;
}

const ComparedSide::Member* Comparison::memberWithout(size_t side, const std::optional<QString>& phase,
                                                      const Measured& measured) const
{
    for (size_t index = 0; index < m_figures[side].size(); ++index) {
        if (!valueOf(side, index, phase, measured))
            return &m_sides[side].members[index];
    }
    return nullptr;
}

bool Comparison::hasRunThrough(size_t side, const std::optional<QString>& phase) const
{
    return std::ranges::all_of(m_figures[side], [&](const Figures& figures) {
        const Phase* found = figures.find(phase);
        return found && found->outcome() == Phase::Outcome::Done;
    });
}

bool Comparison::isTooShort(const QString& phase) const
{
    for (size_t side = 0; side < m_sides.size(); ++side) {
        if (memberTooShort(side, phase))
            return true;
    }
    return false;
}

const ComparedSide::Member* Comparison::memberTooShort(size_t side, const std::optional<QString>& phase) const
{
    for (size_t index = 0; index < m_figures[side].size(); ++index) {
        if (const Phase* found = m_figures[side][index].find(phase); found && found->isTooShort)
            return &m_sides[side].members[index];
    }
    return nullptr;
}

std::optional<Spread> Comparison::spread(const std::optional<QString>& phase, const Measured& measured,
                                         Quantity quantity) const
{
    std::vector<std::pair<double, size_t>> competitors;
    for (size_t side = 0; side < m_sides.size(); ++side) {
        const double value = mean(side, phase, measured).value_or(0);
        if (value > 0 && !doubt(side, phase, quantity))
            competitors.emplace_back(value, side);
    }
    if (competitors.size() < 2)
        return std::nullopt;
    const auto figure = &std::pair<double, size_t>::first;
    const auto [lowest, lowestSide] = *std::ranges::min_element(competitors, {}, figure);
    const auto [highest, highestSide] = *std::ranges::max_element(competitors, {}, figure);
    return Spread{100 * (highest - lowest) / lowest, lowestSide, highestSide};
}

std::optional<Spread> Comparison::clearSpread(const std::optional<QString>& phase, Quantity quantity) const
{
    const std::optional<Spread> found = spread(phase, quantity, quantity);
    if (!found || (quantity != Quantity::Time && devicesInEnergy(found->lowest) < devicesInEnergy(found->highest)))
        return std::nullopt;
    const double difference = *mean(found->highest, phase, quantity) - *mean(found->lowest, phase, quantity);
    return difference > margin(found->lowest, found->highest, phase, quantity).value_or(0) ? found : std::nullopt;
}

FigureChange Comparison::change(size_t side, const std::optional<QString>& phase, Quantity quantity) const
{
    FigureChange change{side, phase, quantity, mean(0, phase, quantity), mean(side, phase, quantity)};

    for (const size_t each : {size_t{0}, side}) {
        if (const std::optional<ComparisonDoubt> found = doubt(each, phase, quantity))
            change.doubt = u"in %1, %2"_s.arg(found->member->label, found->reason);
    }
    // What failed early has not become faster.
    if (!change.baseline || !change.value || !hasRunThrough(0, phase) || !hasRunThrough(side, phase))
        return change;
    const double whole = rowOf(quantity).changesInPoints ? 100 : *change.baseline;
    if (whole <= 0)
        return change;
    const double percent = 100 * (*change.value - *change.baseline) / whole;
    change.percent = percent;
    if (const std::optional<double> margin = this->margin(0, side, phase, quantity)) {
        const double marginPercent = 100 * *margin / whole;
        change.interval = Range{percent - marginPercent, percent + marginPercent};
    }
    return change;
}

std::optional<double> Comparison::changeBetweenUnlikeRuns(size_t side, const std::optional<QString>& phase,
                                                          Quantity quantity) const
{
    constexpr double mostAmongRepeats = 1.25;
    const Values before = values(0, phase, quantity);
    const Values after = values(side, phase, quantity);
    if (before.empty() || after.empty() || rowOf(quantity).changesInPoints)
        return std::nullopt;
    const auto [lowestBefore, highestBefore] = std::ranges::minmax(before);
    const auto [lowestAfter, highestAfter] = std::ranges::minmax(after);
    if (lowestBefore <= 0 ||
        (highestBefore <= mostAmongRepeats * lowestBefore && highestAfter <= mostAmongRepeats * lowestAfter))
        return std::nullopt;
    return 100 * (highestAfter - lowestBefore) / lowestBefore;
}

FigureChange Comparison::energyDelayChange(size_t side) const
{
    const Measure product = [](const Phase& run, const Factors&) {
        return run.energy && run.duration ? std::optional(*run.energy * *run.duration) : std::nullopt;
    };
    FigureChange result{side, std::nullopt, Quantity::Energy, mean(0, std::nullopt, product),
                        mean(side, std::nullopt, product)};
    for (const Quantity quantity : {Quantity::Energy, Quantity::Time}) {
        const FigureChange factor = change(side, std::nullopt, quantity);
        result.doubt = factor.isComplete() ? result.doubt : factor.doubt;
    }
    if (!result.baseline || !result.value || *result.baseline <= 0)
        return result;
    const double percent = 100 * (*result.value - *result.baseline) / *result.baseline;
    result.percent = percent;
    const std::optional<MeanError> one = errorOfMean(values(0, std::nullopt, product));
    const std::optional<MeanError> other = errorOfMean(values(side, std::nullopt, product));
    if (const std::optional<double> margin = one && other ? welchMargin(*one, *other) : std::nullopt)
        result.interval = Range{-100 * *margin / *result.baseline, 100 * *margin / *result.baseline}.shifted(percent);
    return result;
}

std::optional<Range> Comparison::intervalOfMean(size_t side, const std::optional<QString>& phase,
                                                const Measured& measured) const
{
    const std::optional<MeanError> error = errorOfMean(values(side, phase, measured));
    if (!error)
        return std::nullopt;
    const double margin = studentQuantile(double(error->count - 1), 0.025) * std::sqrt(error->variance);
    return Range{-margin, margin}.shifted(mean(side, phase, measured).value_or(0));
}

std::vector<FigureChange> Comparison::changes(const std::vector<Quantity>& named) const
{
    std::vector<Quantity> compared = quantities();
    for (const Quantity quantity : named) {
        if (std::ranges::count(compared, quantity) == 0)
            compared.push_back(quantity);
    }
    std::vector<std::optional<QString>> phases{std::nullopt};
    phases.insert(phases.end(), m_phaseNames.begin(), m_phaseNames.end());
    std::vector<FigureChange> all;
    for (size_t side = 1; side < m_sides.size(); ++side) {
        for (const std::optional<QString>& phase : phases) {
            for (const Quantity quantity : compared) {
                FigureChange each = change(side, phase, quantity);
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
    for (const QString& phase : partsOfRun()) {
        for (const Quantity quantity : {Quantity::Time, Quantity::Energy}) {
            const std::optional<Spread> found = spread(phase, quantity, quantity);
            if (found && found->percent >= smallestSpread)
                differences.push_back({phase, quantity, *found});
        }
    }
    std::ranges::stable_sort(differences, std::greater(),
                             [](const KeyDifference& each) { return each.spread.percent; });
    return differences;
}

} // namespace hws

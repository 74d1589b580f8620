#include "core/sheets/factor_boxes.h"

#include "core/sheets/table_columns.h"
#include "core/workspace/tracks/lanes.h"

#include <QSet>

namespace hws {
namespace {

Table::Row idleAndWorkRow(const QString& name, const Phase& phase, const Factors& factors,
                          std::optional<double> idlePower)
{
    const Figure aboveIdle = figureOf(Quantity::EnergyAboveIdle, phase, factors);
    const Phase net{.energy = aboveIdle.value, .completeness = phase.completeness};
    return {std::vector{Table::Cell{name}, figureCell(figureOf(Quantity::Energy, phase, factors)),
                        figureCell(aboveIdle), quantityCell(idlePower, u"W"_s),
                        figureCell(figureOf(Quantity::EnergyPerWork, phase, factors)),
                        figureCell(figureOf(Quantity::EnergyPerWork, net, factors))}};
}

/// Those whose work is given, and with `listsAll` every one that people see.
std::vector<const Phase*> phasesToList(const FactoredRun& each, bool listsAll)
{
    const RunSummary& summary = *each.run->summary;
    std::vector<const Phase*> listed;
    QSet<QString> names;
    for (const std::vector<Phase>* phases : {&summary.shownPhases, &summary.phases, &summary.spans}) {
        for (const Phase& phase : *phases) {
            const bool isWanted = each.factors->of(phase.name).work || (listsAll && phases != &summary.phases);
            if (isWanted && !names.contains(phase.name)) {
                names.insert(phase.name);
                listed.push_back(&phase);
            }
        }
    }
    return listed;
}

} // namespace

Box factorProblemsBox(const std::vector<FactoredRun>& runs)
{
    constexpr size_t mostProblems = 12;
    Sentences problems;
    for (const auto& [run, factors] : runs) {
        for (const QString& problem : factors->problems)
            problems.sentences.push_back({u"In %1, %2."_s.arg(run->label, problem), Sentences::Tone::Doubt});
    }
    problems.sentences.resize(std::min(problems.sentences.size(), mostProblems));
    return {u"Not answered"_s, std::move(problems)};
}

Box idleAndWorkBox(const std::vector<FactoredRun>& runs)
{
    const bool isAlone = runs.size() == 1;
    Table table{{isAlone ? u"Phase"_s : u"Run"_s, rowOf(Quantity::Energy).title, rowOf(Quantity::EnergyAboveIdle).title,
                 u"Idle power"_s, rowOf(Quantity::EnergyPerWork).title, u"The same above idle"_s}};
    for (const FactoredRun& each : runs) {
        const auto& [run, factors] = each;
        if (factors->idlePower || factors->whole.work)
            table.rows.push_back(idleAndWorkRow(isAlone ? u"Whole run"_s : run->label,
                                                asOnePhase(*run->run, *run->summary), factors->whole,
                                                factors->idlePower));
        const QString lead = isAlone ? QString() : run->label + u": "_s;
        for (const Phase* phase : phasesToList(each, isAlone && factors->idlePower && run->summary->phases.size() > 1))
            table.rows.push_back(
                idleAndWorkRow(lead + shownPhaseName(phase->name), *phase, factors->of(phase->name), std::nullopt));
    }
    dropEmptyColumns(table);
    const QString& idle = runs.front().factors->idle;
    if (idle.isEmpty())
        return {u"Energy per work"_s, std::move(table)};
    return {u"Above idle"_s, std::move(table),
            u"Each device's mean power in \"%1\" is taken off for all of its time."_s.arg(idle)};
}

QString costAndCarbonBasis(const FactoredRun& run)
{
    const Factors& factors = run.factors->whole;
    const RunSummary& summary = *run.run->summary;
    QStringList figures;
    QStringList rates;
    if (factors.pricePerKwh) {
        figures << u"cost"_s;
        rates << u"%1 %2"_s.arg(exactNumber(*factors.pricePerKwh), factors.currency).trimmed();
    }
    if (factors.gramsPerKwh) {
        figures << u"carbon"_s;
        if (const QString& file = run.factors->intensityFile; !file.isEmpty())
            rates << u"the grams of CO₂e that %1 gives"_s.arg(file);
        else
            rates << exactNumber(*factors.gramsPerKwh) + u" g CO₂e"_s;
    }
    if (figures.isEmpty() || !summary.energy)
        return {};
    const QString devices = summary.energyScope.isEmpty() ? u"the recorded devices"_s : summary.energyScope;
    const QString overhead =
        factors.pue == 1 ? u"with nothing added for cooling"_s : u"times a PUE of "_s + exactNumber(factors.pue);
    return u"The %1 %2 only what was measured (%3), %4, at %5 for a kWh."_s.arg(
        figures.join(u" and the "_s), figures.size() > 1 ? u"count"_s : u"counts"_s, devices, overhead,
        rates.join(u" and "_s));
}

} // namespace hws

#include "core/readers/formulas/derived_series.h"

#include "core/model/parallel.h"

#include <set>

namespace hws {
namespace {

bool anySampler(const std::vector<RunPtr>& runs, const std::function<bool(const Sampler&)>& holds)
{
    return std::ranges::any_of(runs, [&](const RunPtr& run) { return std::ranges::any_of(run->samplers, holds); });
}

} // namespace

std::vector<Formula> parseFormulas(const QStringList& definitions)
{
    // Each formula looks through the series of all before it.
    constexpr qsizetype mostFormulas = 500;
    if (definitions.size() > mostFormulas)
        throw FormulaError(definitions[mostFormulas], 0, definitions[mostFormulas].size(),
                           u"there are more than %1 formulas; derive the rest in another call"_s.arg(mostFormulas));
    std::vector<Formula> formulas;
    for (const QString& definition : definitions) {
        Formula formula(definition);
        if (std::ranges::count(formulas, formula.seriesName(), &Formula::seriesName) > 0)
            throw FormulaError(definition, 0, definition.indexOf(u'='), u"another formula has this name"_s);
        formulas.push_back(std::move(formula));
    }
    return formulas;
}

void deriveSeries(Sampler& sampler, const std::vector<Formula>& formulas)
{
    std::vector<Series> earlier;
    std::ranges::copy_if(sampler.series, std::back_inserter(earlier), &Series::isFromFormula);
    std::erase_if(sampler.series, [](const Series& series) { return series.isFromFormula; });
    for (const Formula& formula : formulas) {
        std::optional<Series> derived = formula.evaluate(sampler);
        // --metric may have dropped its operands since.
        const auto known = std::ranges::find(earlier, formula.definition(), &Series::recordedName);
        const auto isRecorded = [](const Formula::Operand& operand) { return !operand.name.startsWith(u"derived."); };
        if (!derived && known != earlier.end() && known->values.size() == sampler.times.size() &&
            std::ranges::all_of(formula.operands(), isRecorded))
            derived = *known;
        if (!derived)
            continue;
        // Our own export holds derived series as if they were recorded.
        std::erase_if(sampler.series, [&](const Series& series) { return series.name() == derived->name(); });
        sampler.series.push_back(std::move(*derived));
    }
}

void deriveSeries(Run& run, const std::vector<Formula>& formulas)
{
    parallelFor(run.samplers.size(), [&](size_t index) { deriveSeries(run.samplers[index], formulas); });
}

QStringList operandNames(const std::vector<RunPtr>& runs)
{
    std::set<QString> names;
    for (const RunPtr& run : runs) {
        for (const Sampler& sampler : run->samplers) {
            for (const Series& series : sampler.series) {
                if (!series.isState())
                    names.insert(series.name());
            }
        }
    }
    return {names.begin(), names.end()};
}

FormulaError whyNoDeviceFits(const Formula& formula, const std::vector<RunPtr>& runs)
{
    const std::span operands = formula.operands();
    for (size_t count = 1; count <= operands.size(); ++count) {
        const auto hasThese = [&](const Sampler& sampler) {
            return std::ranges::all_of(operands.first(count),
                                       [&](const Formula::Operand& each) { return findOperand(sampler, each.name); });
        };
        if (anySampler(runs, hasThese))
            continue;
        const Formula::Operand& operand = operands[count - 1];
        QStringList names = operandNames(runs);
        if (names.contains(operand.name))
            return {formula.definition(), operand.start, operand.length,
                    u"no device has %1 as well as the series before it; a formula works within one device"_s.arg(
                        operand.name)};
        const QString group = operand.name.section(u'.', 0, 0) + u'.';
        std::ranges::stable_partition(names, [&](const QString& name) { return name.startsWith(group); });
        std::ranges::transform(names, names.begin(), Formula::spelling);
        return {formula.definition(), operand.start, operand.length,
                u"no device has numbers called %1; %2"_s.arg(
                    operand.name, names.isEmpty() ? u"there are no series"_s : u"choose from "_s + listText(names, 8))};
    }
    return {formula.definition(), 0, formula.definition().size(),
            u"smooth, rate and integral need times; give --interval"_s};
}

void requireDerivedSeries(const std::vector<Formula>& formulas, const std::vector<RunPtr>& runs)
{
    for (const Formula& formula : formulas) {
        const auto hasIt = [&](const Sampler& sampler) {
            return std::ranges::count(sampler.series, formula.definition(), &Series::recordedName) > 0;
        };
        if (!anySampler(runs, hasIt))
            throw whyNoDeviceFits(formula, runs);
    }
}

} // namespace hws

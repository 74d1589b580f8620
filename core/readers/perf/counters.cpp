#include "core/readers/perf/counters.h"

namespace hws {
namespace {

CounterRole roleOfEvent(QStringView event)
{
    if (event == u"cycles" || event == u"cpu-cycles")
        return CounterRole::Cycles;
    if (event == u"instructions")
        return CounterRole::Instructions;
    if (event == u"branches" || event == u"branch-instructions")
        return CounterRole::Branches;
    if (event == u"branch-misses")
        return CounterRole::BranchMisses;
    return event == u"duration_time" ? CounterRole::Elapsed : CounterRole::Other;
}

bool isWholeJouleCounter(const Total& total)
{
    return total.value && total.unit == u"Joules" && !total.name.contains(u' ');
}

} // namespace

CounterName parseCounterName(QStringView name)
{
    QStringView unit;
    if (const qsizetype bracket = name.indexOf(u" [cpu"); bracket > 0 && name.endsWith(u']')) {
        unit = name.sliced(bracket + 2).chopped(1);
        name = name.first(bracket);
    }
    if (name.contains(u' ') || unit.contains(u' '))
        return {};
    if (const qsizetype slash = name.indexOf(u'/'); slash >= 0) {
        unit = name.first(slash);
        name = name.sliced(slash + 1);
    }
    const auto* end =
        std::ranges::find_if(name, [](QChar character) { return character == u'/' || character == u':'; });
    const CounterRole role = roleOfEvent(name.first(end - name.begin()));
    if (role == CounterRole::Other)
        return {};
    const QString modifiers = name.sliced(end - name.begin()).toString().remove(u'/').remove(u':');
    return {role, unit.toString() + (unit.isEmpty() || modifiers.isEmpty() ? QString() : u":"_s) + modifiers};
}

std::optional<double> CounterRatio::of(std::optional<double> above, std::optional<double> below) const
{
    if (!above || !below || !(*below > 0))
        return std::nullopt;
    return (unit.isEmpty() ? 1 : 100) * *above / *below;
}

std::vector<CounterRatio> counterRatios(const std::vector<Total>& totals)
{
    std::vector<std::pair<size_t, CounterName>> known;
    for (size_t index = 0; index < totals.size(); ++index) {
        if (CounterName name = parseCounterName(totals[index].name); name.role != CounterRole::Other)
            known.emplace_back(index, std::move(name));
    }
    std::vector<CounterRatio> ratios;
    for (const auto& [numerator, above] : known) {
        const bool isIpc = above.role == CounterRole::Instructions;
        if (!isIpc && above.role != CounterRole::BranchMisses)
            continue;
        for (const auto& [denominator, below] : known) {
            if (below.role != (isIpc ? CounterRole::Cycles : CounterRole::Branches) || below.scope != above.scope)
                continue;
            const QString name = isIpc ? u"instructions_per_cycle"_s : u"branch_miss_rate"_s;
            ratios.push_back({above.scope.isEmpty() ? name : u"%1 [%2]"_s.arg(name, above.scope),
                              isIpc ? QString() : u"%"_s, numerator, denominator});
            break;
        }
    }
    return ratios;
}

std::vector<Total> derivedTotals(const std::vector<Total>& totals)
{
    std::vector<Total> derived;
    for (const CounterRatio& ratio : counterRatios(totals)) {
        const Total& above = totals[ratio.numerator];
        const Total& below = totals[ratio.denominator];
        const std::optional<double> value = ratio.of(above.value, below.value);
        if (!value)
            continue;
        derived.push_back({ratio.name, value, ratio.unit});
        if (above.runningPercent || below.runningPercent)
            derived.back().runningPercent =
                std::min(above.runningPercent.value_or(100), below.runningPercent.value_or(100));
    }
    return derived;
}

std::vector<const Total*> energyCounters(const std::vector<Total>& totals)
{
    std::vector<const Total*> all;
    for (const Total& total : totals) {
        if (isWholeJouleCounter(total))
            all.push_back(&total);
    }
    const bool packageIsListed =
        std::ranges::any_of(totals, [](const Total& total) { return total.name.contains(u"energy-pkg"); });
    if (all.size() < 2 && !packageIsListed)
        return all;
    const auto pick = [&](std::initializer_list<QStringView> domains) {
        std::vector<const Total*> picked;
        for (const QStringView domain : domains) {
            // A domain that the processor lacks may still be listed, and then reads 0.
            const auto found = std::ranges::find_if(
                all, [&](const Total* total) { return total->name.contains(domain) && total->value > 0; });
            if (found != all.end())
                picked.push_back(*found);
        }
        return picked;
    };
    if (!pick({u"energy-pkg"}).empty())
        return pick({u"energy-pkg", u"energy-ram"});
    if (!pick({u"energy-psys"}).empty())
        return pick({u"energy-psys"});
    // Where the package failed to count, the rest would pass for the whole.
    if (packageIsListed)
        return {};
    return pick({u"energy-core", u"energy-gpu", u"energy-ram"});
}

} // namespace hws

#include "core/readers/hws/time_lists.h"

#include "core/readers/hws/lines.h"
#include "core/readers/hws/number_list.h"
#include "core/readers/hws/vocabulary.h"
#include "core/readers/units.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

/// Some 3,000 years. Sums and differences of times must stay finite.
constexpr double longestTime = 1e11;

UnitScale secondsPer(const DocumentContext& context, const QString& unit, qint64 line)
{
    const std::optional<UnitScale> scale = unitScale(unit, u"s");
    if (!scale)
        throw Error(context.file, line, u"\"%1\" is no unit of time; use s, ms, us, ns, min or h"_s.arg(unit));
    return *scale;
}

Column timesFromWords(const DocumentContext& context, const ValueList& list, UnitScale defaultScale, qint64 line)
{
    std::vector<std::optional<double>> seconds;
    seconds.reserve(list.words.size());
    for (const std::string_view word : list.words) {
        const size_t unitStart = word.find_last_of("0123456789") + 1;
        const std::optional<double> number = parseNumber(word.substr(0, unitStart));
        if (!number)
            throw Error(context.file, line,
                        u"\"%1\" is no time; mend the list"_s.arg(QString::fromStdString(std::string(word))));
        const QString unit = QString::fromStdString(std::string(yaml_lines::trimmed(word.substr(unitStart))));
        seconds.emplace_back((unit.isEmpty() ? defaultScale : secondsPer(context, unit, line))(*number));
    }
    return substituted(list.values, seconds);
}

/// The automatic events at either end are still certain when the names in between are not.
QStringList namesThatAreCertain(const QStringList& names, size_t count)
{
    QStringList certain;
    for (size_t index = 0; index < count; ++index)
        certain.append(u"(event %1)"_s.arg(index + 1));
    if (count >= 2 && !names.isEmpty()) {
        if (eventRole(names.first()) == EventRole::Started)
            certain.first() = names.first();
        if (eventRole(names.last()) == EventRole::Stopped)
            certain.last() = names.last();
    }
    return certain;
}

} // namespace

std::optional<Column> readTimes(const DocumentContext& context, const YamlNode& node)
{
    const YamlNode* values = node.isMap() ? node.find(u"values") : &node;
    if (!values || values->isNull())
        return std::nullopt;
    const std::optional<ValueList> list = context.lifted.takeList(*values);
    if (!list)
        throw Error(context.file, values->line, u"time_points is no list of times; mend the file"_s);

    const YamlNode* unit = node.find(u"unit");
    const UnitScale scale = unit ? secondsPer(context, unit->text(), unit->line) : UnitScale();
    Column times = list->values;
    if (!list->words.empty())
        times = timesFromWords(context, *list, scale, values->line);
    else if (!scale.isOne())
        times = times.transformed(scale);
    const Range possible{-longestTime, longestTime};
    if (!times.hasGaps() && times.extremes().value_or(possible).united(possible) == possible)
        return times;
    const auto invalid = std::ranges::find_if(times, [](double time) { return !(std::abs(time) <= longestTime); });
    throw Error(context.file, values->line,
                u"time point %1 is missing or out of range; mend the list"_s.arg(invalid - times.begin() + 1));
}

std::vector<Event> readEvents(const DocumentContext& context, const YamlNode& node)
{
    const YamlNode* timesNode = node.find(u"time_points");
    const YamlNode* namesNode = node.find(u"names");
    const Column times = timesNode ? readTimes(context, *timesNode).value_or(Column()) : Column();
    QStringList names = namesNode ? context.lifted.eventNames(*namesNode, times.size()) : QStringList();
    if (static_cast<size_t>(names.size()) != times.size()) {
        context.warn(
            WarningKind::EventNames, namesNode ? namesNode->line : node.line,
            u"there are %1 but %2 (%3), so the events are numbered instead; check for a name with \", \" in it"_s.arg(
                countText(std::ssize(times), u"event time"_s), countText(names.size(), u"name"_s),
                listText(names, 12)));
        names = namesThatAreCertain(names, times.size());
    }
    std::vector<Event> events;
    events.reserve(times.size());
    for (const QString& name : std::as_const(names))
        events.push_back({name, times[events.size()], eventRole(name)});
    return events;
}

void sortSamples(const DocumentContext& context, Sampler& sampler)
{
    context.warn(WarningKind::UnsortedTimes, sampler.line,
                 u"the time points of %1 go backwards, so its samples were sorted by time; check the recording"_s.arg(
                     sampler.device.labelWithRank()));
    std::vector<size_t> order(sampler.times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t sample) { return sampler.times[sample]; });
    const auto reorder = [&](Column& column) {
        Values sorted(order.size());
        std::ranges::transform(order, sorted.begin(), [&](size_t sample) { return column[sample]; });
        column = std::move(sorted);
    };
    reorder(sampler.times);
    for (Series& series : sampler.series)
        reorder(series.values);
}

void markResumptions(Sampler& sampler)
{
    // A reading that was under way can land just after sampling_paused, so the resumption marks the break.
    for (const Event& event : sampler.events) {
        if (event.role != EventRole::Resumed)
            continue;
        const auto first = std::ranges::lower_bound(sampler.times, event.time);
        if (first != sampler.times.begin() && first != sampler.times.end())
            sampler.resumptions.push_back(static_cast<size_t>(first - sampler.times.begin()));
    }
    std::ranges::sort(sampler.resumptions);
    sampler.resumptions.erase(std::ranges::unique(sampler.resumptions).begin(), sampler.resumptions.end());
}

} // namespace hws

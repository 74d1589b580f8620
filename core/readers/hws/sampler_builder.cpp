#include "core/readers/hws/sampler_builder.h"

#include "core/readers/hws/series_builder.h"
#include "core/readers/hws/time_lists.h"
#include "core/readers/timestamp.h"

#include <cmath>

namespace hws {
namespace {

QString factUnit(const QString& unit)
{
    return isMeasuringUnit(unit) ? unit : QString();
}

/// The last value minus the first needs no times, as long as the counter never falls.
std::optional<double> counterAdvance(ValueList list, const QString& unit)
{
    const std::optional<double> scale = unitScale(unit, u"J");
    std::erase_if(list.values, [](double value) { return !(value >= 0); });
    if (!scale || !list.words.empty() || list.values.size() < 2 || !std::ranges::is_sorted(list.values))
        return std::nullopt;
    return *scale * (list.values.back() - list.values.front());
}

/// Intel writes -1 for a failed read.
qint64 dropNegativeValues(Values& values)
{
    const auto isNegative = [](double value) { return value < 0; };
    const qint64 count = std::ranges::count_if(values, isNegative);
    if (count > 0)
        std::ranges::replace_if(values, isNegative, std::nan(""));
    return count;
}

void addList(const DocumentContext& context, Sampler& sampler, const Fact& leaf, ValueList list, qint64 line)
{
    const bool isFixed = isFixedList(leaf.name);
    const auto subject = [&] { return u"%1.%2 of %3"_s.arg(leaf.group, leaf.name, sampler.device.labelWithRank()); };
    if (isFixed || list.values.size() != sampler.times.size() || list.values.empty()) {
        if (!isFixed && list.values.size() != sampler.times.size())
            context.warn(
                u"misaligned"_s, line,
                u"%1 has %2 for %3, so their times are unknown; it is listed with the device's facts, and not drawn"_s
                    .arg(subject(), countText(std::ssize(list.values), u"value"_s),
                         countText(std::ssize(sampler.times), u"time point"_s)));
        sampler.facts.push_back({leaf.group, leaf.name, list.text(), factUnit(leaf.unit)});
        if (hasRole(leaf.group, leaf.name, MetricRole::Energy))
            sampler.untimedJoules =
                counterAdvance(std::move(list), correctedUnit(deviceKind(sampler.device.name), leaf.name, leaf.unit));
        return;
    }
    BuiltSeries built = buildSeries(deviceKind(sampler.device.name), leaf.group, leaf.name, leaf.unit, std::move(list));
    if (!built.strayWords.isEmpty())
        context.warn(u"not_a_number"_s, line,
                     u"%1 holds text among its values (%2); those samples are gaps"_s.arg(
                         subject(), listText(built.strayWords, 3)));
    if (const qint64 count =
            hasRole(leaf.group, leaf.name, MetricRole::Power) ? dropNegativeValues(built.series.values) : 0)
        context.warn(
            u"failed_reads"_s, line,
            u"%1 is negative in %2; such failed reads are gaps"_s.arg(subject(), countText(count, u"sample"_s)));
    sampler.series.push_back(std::move(built.series));
}

void addLeaf(const DocumentContext& context, Sampler& sampler, const QString& group, const YamlNode::Entry& entry)
{
    const YamlNode& node = *entry.value;
    const YamlNode* unit = node.find(u"unit");
    const YamlNode* values = unit || node.find(u"values") ? node.find(u"values") : &node;
    const Fact leaf{.group = group, .name = entry.key, .unit = unit ? unit->text() : QString()};
    if (!values || node.isNull()) {
        // The cut itself has its own warning.
        if (context.lifted.cutLines().empty())
            context.warn(u"truncated"_s, entry.line,
                         u"%1.%2 of %3 has no values; the file may be cut short"_s.arg(group, entry.key,
                                                                                       sampler.device.labelWithRank()));
        return;
    }
    if (std::optional<ValueList> list = context.lifted.takeList(*values))
        addList(context, sampler, leaf, std::move(*list), values->line);
    else
        addFacts(context, *values, {group, entry.key, {}, factUnit(leaf.unit)}, sampler.facts);
    if (values == &node)
        return;
    for (const YamlNode::Entry& extra : node.entries) {
        if (extra.key != u"unit" && extra.key != u"values")
            addFacts(context, *extra.value, {group, entry.key + u'.' + extra.key}, sampler.facts);
    }
}

void readOrigin(const DocumentContext& context, Sampler& sampler, const YamlNode& startTime)
{
    constexpr double longestLead = 1e9;
    const std::optional<qint64> start = parseTimestamp(startTime.text());
    if (!start) {
        context.warn(
            u"start_time"_s, startTime.line,
            u"start_time \"%1\" is not of the form 2026-12-25 11:20:21.274, so it cannot align samplers or tell reruns apart"_s
                .arg(startTime.text()));
        return;
    }
    // start_time belongs to sampling_started, which is not at 0 when the program added an event before it.
    const auto started = std::ranges::find_if(
        sampler.events, [](const Event& event) { return eventRole(event.name) == EventRole::Started; });
    const double lead = started == sampler.events.end() ? 0 : std::clamp(started->time, -longestLead, longestLead);
    sampler.originNs = *start - std::llround(lead * 1e9);
}

} // namespace

Sampler buildSampler(const DocumentContext& context, const YamlNode& node, Sampler sampler)
{
    sampler.line = node.line;
    if (const YamlNode* device = node.find(u"device_identification"); device && device->isScalar())
        sampler.device.name = device->text();
    const YamlNode* timePoints = node.find(u"time_points");
    if (std::optional<Values> times = timePoints ? readTimes(context, *timePoints) : std::nullopt)
        sampler.times = std::move(*times);
    else if (context.lifted.cutLines().empty())
        context.warn(u"truncated"_s, node.line,
                     u"%1 has no time_points; the file may be cut short"_s.arg(sampler.device.labelWithRank()));
    if (const YamlNode* events = node.find(u"events"))
        sampler.events = readEvents(context, *events);
    if (const YamlNode* startTime = node.find(u"start_time"))
        readOrigin(context, sampler, *startTime);

    for (const YamlNode::Entry& entry : node.entries) {
        const YamlNode& value = *entry.value;
        if (entry.key == u"device_identification" || entry.key == u"time_points" || entry.key == u"events")
            continue;
        if (value.isMap() && (value.find(u"values") || value.find(u"unit"))) {
            addLeaf(context, sampler, {}, entry);
        } else if (value.isMap() && entry.key != u"device_correlation_hints") {
            for (const YamlNode::Entry& leaf : value.entries)
                addLeaf(context, sampler, entry.key, leaf);
        } else if (!value.isNull()) {
            addFacts(context, value, {.name = entry.key}, sampler.facts);
        } else if (&entry == &node.entries.back() && context.lifted.cutLines().empty()) {
            context.warn(u"truncated"_s, entry.line,
                         u"%1 ends with an empty \"%2\"; the file may be cut short"_s.arg(
                             sampler.device.labelWithRank(), entry.key));
        }
    }
    finishTimeAxis(context, sampler);
    return sampler;
}

} // namespace hws

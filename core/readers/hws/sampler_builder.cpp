#include "core/readers/hws/sampler_builder.h"

#include "core/readers/hws/series_builder.h"
#include "core/readers/hws/time_lists.h"
#include "core/readers/hws/vocabulary.h"
#include "core/readers/timestamp.h"
#include "core/readers/units.h"

#include "core/readers/hws/intel_tiles.h"
#include <cmath>
#include <span>

namespace hws {
namespace {

QString factUnit(const QString& unit)
{
    return isMeasuringUnit(unit) ? unit : QString();
}

/// The last value minus the first needs no times, as long as the counter never falls.
std::optional<double> counterAdvance(const ValueList& list, const QString& unit)
{
    const std::optional<UnitScale> scale = unitScale(unit, u"J");
    Values readings = list.values.decoded();
    std::erase_if(readings, [](double value) { return !(value >= 0); });
    if (!scale || !list.words.empty() || readings.size() < 2 || !std::ranges::is_sorted(readings))
        return std::nullopt;
    return (*scale)(readings.back() - readings.front());
}

/// A list that describes the hardware, whatever its length.
bool isFixedList(const QString& metric)
{
    return metric.startsWith(u"available_") || metric == u"flags";
}

/// A renamed GPU still states its vendor.
void readVendor(Sampler& sampler)
{
    const auto stated = std::ranges::find(sampler.facts, u"vendor_id"_s, &Fact::name);
    if (sampler.hardware.kind != DeviceKind::Cpu && sampler.hardware.vendor.isEmpty() && stated != sampler.facts.end())
        sampler.hardware.vendor = stated->value == u"8086" ? u"Intel"_s : hwsHardware(u"gpu_"_s + stated->value).vendor;
}

void addList(const DocumentContext& context, Sampler& sampler, const Fact& leaf, ValueList list, qint64 line)
{
    const bool isFixed = isFixedList(leaf.name);
    const QString unit = correctedUnit(sampler.hardware, leaf.name, leaf.unit);
    const auto subject = [&] { return u"%1.%2 of %3"_s.arg(leaf.group, leaf.name, sampler.device.labelWithRank()); };
    if (!isFixed && list.values.size() > sampler.times.size()) {
        readVendor(sampler);
        if (addTileSeries(sampler, leaf, unit, list))
            return;
    }
    if (isFixed || list.values.size() != sampler.times.size() || list.values.empty()) {
        if (!isFixed && list.values.size() != sampler.times.size())
            context.warn(
                WarningKind::Misaligned, line,
                u"%1 has %2 for %3, so their times are unknown; it is listed with the device's facts, and not drawn"_s
                    .arg(subject(), countText(std::ssize(list.values), u"value"_s),
                         countText(std::ssize(sampler.times), u"time point"_s)));
        sampler.facts.push_back({leaf.group, leaf.name, list.text(), factUnit(leaf.unit)});
        if (roleOfName(leaf.group, leaf.name) == SeriesRole::Energy)
            sampler.untimedJoules = counterAdvance(list, unit);
        return;
    }
    BuiltSeries built = buildSeries(leaf.group, leaf.name, unit, std::move(list));
    if (!built.strayWords.isEmpty())
        context.warn(WarningKind::NotANumber, line,
                     u"%1 holds text among its values (%2); those samples are gaps"_s.arg(
                         subject(), listText(built.strayWords, 3)));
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
            context.warn(WarningKind::Truncated, entry.line,
                         u"%1.%2 of %3 has no values"_s.arg(group, entry.key, sampler.device.labelWithRank()),
                         u"the file may be cut short"_s);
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
            WarningKind::StartTime, startTime.line,
            u"start_time \"%1\" is not of the form 2026-12-25 11:20:21.274, so it cannot align samplers or tell reruns apart"_s
                .arg(startTime.text()));
        return;
    }
    // start_time belongs to sampling_started, which is not at 0 when the program added an event before it.
    const auto started = std::ranges::find(sampler.events, EventRole::Started, &Event::role);
    const double lead = started == sampler.events.end() ? 0 : std::clamp(started->time, -longestLead, longestLead);
    sampler.originNs = *start - std::llround(lead * 1e9);
    sampler.timeBase.kind = TimeBase::Kind::Utc;
}

/// Up to sampling_stopped, or to a pause that lasted until then.
void readRecordedRange(Sampler& sampler)
{
    const auto stopped = std::ranges::find(sampler.events, EventRole::Stopped, &Event::role);
    if (stopped == sampler.events.end() || sampler.times.empty())
        return;
    std::optional<double> pause;
    for (const Event& event : std::span(sampler.events.begin(), stopped)) {
        if (event.role == EventRole::Paused && !pause)
            pause = event.time;
        else if (event.role == EventRole::Resumed)
            pause.reset();
    }
    sampler.expected.widen({sampler.times.front(), pause.value_or(stopped->time)}, Witness::OwnRecord);
}

void declareHowEnergyWasTaken(Sampler& sampler)
{
    for (Series& series : sampler.series) {
        if (sampler.hardware.kind == DeviceKind::Cpu &&
            (series.role == SeriesRole::Power || series.role == SeriesRole::Energy))
            series.estimateNote = u"CPU energy is hws's estimate from short power readings, and leaves out DRAM."_s;
    }
}

} // namespace

Sampler buildSampler(const DocumentContext& context, const YamlNode& node, Sampler sampler)
{
    sampler.line = node.line;
    if (const YamlNode* device = node.find(u"device_identification"); device && device->isScalar())
        sampler.device.name = device->text();
    sampler.hardware = hwsHardware(sampler.device.name);
    const YamlNode* timePoints = node.find(u"time_points");
    std::optional<Column> times = timePoints ? readTimes(context, *timePoints) : std::nullopt;
    const bool isInOrder = !times || std::ranges::is_sorted(times->decoded());
    if (times)
        sampler.times = std::move(*times);
    else if (context.lifted.cutLines().empty())
        context.warn(WarningKind::Truncated, node.line, u"%1 has no time_points"_s.arg(sampler.device.labelWithRank()),
                     u"the file may be cut short"_s);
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
            context.warn(WarningKind::Truncated, entry.line,
                         u"%1 ends with an empty \"%2\""_s.arg(sampler.device.labelWithRank(), entry.key),
                         u"the file may be cut short"_s);
        }
    }
    if (!isInOrder)
        sortSamples(context, sampler);
    markResumptions(sampler);
    readRecordedRange(sampler);
    readVendor(sampler);
    // Cray's counters run since the node booted, so 0 is a read that failed.
    for (Series& series : sampler.series) {
        if (sampler.hardware.kind == DeviceKind::Node &&
            roleOfName(series.group, series.metric) == SeriesRole::Energy && !series.isState())
            series.values =
                series.values.transformed([](double joules) { return joules == 0 ? std::nan("") : joules; });
    }
    declareMeaning(sampler, context.warnings);
    declareHowEnergyWasTaken(sampler);
    return sampler;
}

} // namespace hws

#include "core/readers/rows/time_field.h"

#include "core/readers/units.h"

#include <cmath>

namespace hws {
namespace {

/// From the least convincing to the most.
enum class TimeEvidence { None, UnixTimeInFirstColumn, NamedElapsed, Stamps, NamedClock };

/// What `parse` makes of the first cell that it takes, if it takes most of them.
template <typename Parse>
auto firstOfMost(const Header& header, size_t index, Parse parse) -> decltype(parse(std::string_view()))
{
    constexpr size_t rowsToAsk = 20;
    decltype(parse(std::string_view())) first;
    int lead = 0;
    for (size_t row = 0; row < std::min(header.sample.size(), rowsToAsk); ++row) {
        const auto parsed = parse(header.sample[row][index]);
        first = first ? first : parsed;
        lead += parsed ? 1 : -1;
    }
    return lead > 0 ? first : std::nullopt;
}

std::optional<double> firstNumber(const Header& header, size_t index)
{
    const std::optional<NumberCell> number =
        firstOfMost(header, index, [&](std::string_view cell) { return parseNumberCell(cell, header.decimalMark); });
    return number ? std::optional(number->value) : std::nullopt;
}

/// A column of durations, as in a table of results, is called "time" too.
bool mostlyRises(const Header& header, size_t index)
{
    size_t rises = 0;
    size_t falls = 0;
    std::optional<double> last;
    for (const std::vector<std::string>& row : header.sample) {
        if (const std::optional<NumberCell> number = parseNumberCell(row[index], header.decimalMark)) {
            rises += last && number->value > *last ? 1 : 0;
            falls += last && number->value < *last ? 1 : 0;
            last = number->value;
        }
    }
    return falls * 2 <= rises;
}

TimeEvidence evidenceOfTime(const Header& header, size_t index)
{
    const Field& field = header.fields[index];
    const bool isNamed = isNamedAsTime(field);
    if (const std::optional<Stamp> stamp = firstOfMost(header, index, parseStamp)) {
        if (!stamp->hasTime)
            return TimeEvidence::None;
        return isNamed ? TimeEvidence::NamedClock : TimeEvidence::Stamps;
    }
    const std::optional<double> number = firstNumber(header, index);
    if (!number || (!field.unit.isEmpty() && isKnownUnit(field.unit) && !unitScale(field.unit, u"s")))
        return TimeEvidence::None;
    if (unixTimeScale(*number) && isNamed)
        return TimeEvidence::NamedClock;
    if (unixTimeScale(*number))
        return index == 0 && mostlyRises(header, index) ? TimeEvidence::UnixTimeInFirstColumn : TimeEvidence::None;
    // An epoch that is no Unix time is one of a training run.
    return isNamed && !field.is(u"epoch") && !field.is(u"date") && mostlyRises(header, index)
               ? TimeEvidence::NamedElapsed
               : TimeEvidence::None;
}

std::optional<Stamp> parseDateCell(std::string_view cell)
{
    // With a blank after them, eight digits are a date and no number.
    const std::optional<Stamp> stamp = parseStamp(std::string(cell) + ' ');
    return stamp && !stamp->hasTime ? stamp : std::nullopt;
}

void useNumbersAsTime(Header& header, size_t index, const QString& givenUnit)
{
    Field& field = header.fields[index];
    const double first = firstNumber(header, index).value_or(0);
    for (const QString& word : wordsOf(field.name))
        field.unit = field.unit.isEmpty() && unitScale(word, u"s") ? word : field.unit;
    field.unit = givenUnit.isEmpty() ? field.unit : givenUnit;
    const std::optional<UnitScale> stated = unitScale(field.unit, u"s");
    const std::optional<double> unixScale = unixTimeScale(first);
    header.microsPerTimeUnit = stated ? (*stated)(microsPerSecond) : unixScale.value_or(microsPerSecond);
    header.firstStamp = Stamp{header.microsPerTimeUnit == unixScale ? Stamp::Kind::Utc : Stamp::Kind::Elapsed};
}

void useAsTime(Header& header, size_t index, const QString& givenUnit)
{
    header.fields[index].use = Field::Use::Time;
    header.firstStamp = firstOfMost(header, index, parseStamp);
    if (!header.firstStamp)
        useNumbersAsTime(header, index, givenUnit);
    for (size_t other = 0; other < header.cellCount && header.firstStamp->kind == Stamp::Kind::TimeOfDay; ++other) {
        const std::optional<Stamp> date =
            other < header.fields.size() && (!header.fields[other].holdsNumbers || other + 1 == index)
                ? firstOfMost(header, other, parseDateCell)
                : std::nullopt;
        if (date) {
            header.fields[other].use = Field::Use::Date;
            header.firstStamp->kind = date->kind;
        }
    }
}

} // namespace

void chooseTimeFields(Header& header, const LogOptions& options)
{
    const size_t count = std::min(header.cellCount, header.fields.size());
    std::vector<TimeEvidence> evidence;
    for (size_t index = 0; index < count; ++index) {
        evidence.push_back(evidenceOfTime(header, index));
        if (evidence.back() >= TimeEvidence::Stamps)
            header.fields[index].use = Field::Use::Skipped;
    }
    const auto best = std::ranges::max_element(evidence);
    if (const std::optional<NamedField> named = findNamedField(header.fields, options.timeColumn);
        named && named->index < count)
        useAsTime(header, named->index, named->unit);
    else if (best != evidence.end() &&
             *best > (header.hasLeadingStamps ? TimeEvidence::NamedElapsed : TimeEvidence::None))
        useAsTime(header, size_t(best - evidence.begin()), {});
}

std::optional<double> sampledTime(const Header& header, size_t row)
{
    const std::optional<size_t> index = header.find(Field::Use::Time);
    if (!index)
        return std::nullopt;
    const std::string& cell = header.sample[row][*index];
    if (!header.microsPerTimeUnit) {
        const std::optional<Stamp> stamp = parseStamp(cell);
        return stamp ? std::optional(stamp->micros) : std::nullopt;
    }
    const std::optional<NumberCell> number = parseNumberCell(cell, header.decimalMark);
    return number ? std::optional(number->value * *header.microsPerTimeUnit) : std::nullopt;
}

} // namespace hws

#include "core/readers/hws/series_builder.h"

#include "core/readers/hws/number_list.h"

#include "core/readers/hws/vocabulary.h"
#include "core/readers/text_scan.h"
#include <charconv>
#include <cmath>
#include <map>

namespace hws {
namespace {

using WordNumbers = std::vector<std::optional<double>>;

std::optional<double> parseBoolean(std::string_view word)
{
    if (word == "true" || word == "True" || word == "TRUE")
        return 1;
    if (word == "false" || word == "False" || word == "FALSE")
        return 0;
    return std::nullopt;
}

std::optional<quint64> parseMask(std::string_view word)
{
    const bool isHexadecimal = word.starts_with("0x");
    word.remove_prefix(isHexadecimal ? 2 : 0);
    quint64 mask = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), mask, isHexadecimal ? 16 : 10);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(mask) : std::nullopt;
}

WordNumbers parseWords(const ValueList& list, std::optional<double> (*parse)(std::string_view))
{
    WordNumbers numbers;
    numbers.reserve(list.words.size());
    for (const std::string& word : list.words)
        numbers.push_back(parse(word));
    return numbers;
}

size_t countKnown(const WordNumbers& numbers)
{
    return static_cast<size_t>(std::ranges::count_if(numbers, [](auto number) { return number.has_value(); }));
}

/// Turns numbers into words, so that a mask is treated alike whether or not it was quoted.
void spellOut(ValueList& list)
{
    std::map<double, double> indices;
    std::pair<double, double> last{std::nan(""), 0};
    list.values = list.values.transformed([&](double value) {
        if (std::isnan(value))
            return value;
        if (value != last.first) {
            const auto [entry, isNew] = indices.try_emplace(value, static_cast<double>(list.words.size()));
            if (isNew)
                list.words.push_back(exactNumber(value).toStdString());
            last = *entry;
        }
        return last.second;
    });
}

void fillStates(Series& series, ValueList list)
{
    series.kind = Series::Kind::State;
    series.values = std::move(list.values);
    for (const std::string& word : list.words)
        series.states.append(QString::fromStdString(word));
}

void fillMasks(Series& series, ValueList list)
{
    if (list.words.empty())
        spellOut(list);
    std::vector<quint64> masks;
    for (const std::string& word : list.words) {
        if (const std::optional<quint64> mask = parseMask(word))
            masks.push_back(*mask);
    }
    const bool areAllMasks = masks.size() == list.words.size();
    fillStates(series, std::move(list));
    if (areAllMasks)
        series.masks = std::move(masks);
}

void fillFromWords(BuiltSeries& built, ValueList list)
{
    const WordNumbers booleans = parseWords(list, parseBoolean);
    WordNumbers numbers = parseWords(list, parseNumber);
    // "100W" under the unit W.
    const std::string unit = built.series.unit.toStdString();
    for (size_t index = 0; index < numbers.size(); ++index) {
        if (const std::string_view word = list.words[index];
            !numbers[index] && isMeasuringUnit(built.series.unit) && word.ends_with(unit))
            numbers[index] = parseNumber(scan::trimmed(word.substr(0, word.size() - unit.size())));
    }
    const bool isBoolean =
        countKnown(booleans) == booleans.size() || (built.series.unit == u"bool" && countKnown(booleans) > 0);
    const size_t numberCount = countKnown(numbers);
    if (!isBoolean && (numberCount == 0 || (built.series.unit == u"string" && numberCount < numbers.size()))) {
        fillStates(built.series, std::move(list));
        return;
    }
    const WordNumbers& meanings = isBoolean ? booleans : numbers;
    for (size_t word = 0; word < meanings.size(); ++word) {
        if (!meanings[word])
            built.strayWords.append(QString::fromStdString(list.words[word]));
    }
    built.series.kind = isBoolean ? Series::Kind::Boolean : Series::Kind::Number;
    built.series.values = substituted(list.values, meanings);
}

} // namespace

QString correctedUnit(const Hardware& hardware, const QString& metric, const QString& recordedUnit)
{
    if (recordedUnit == u"string" && (metric.endsWith(u"_memory_free") || metric.endsWith(u"_memory_used")))
        return u"B"_s;
    if (hardware.vendor == u"AMD" && metric == u"fan_speed_percentage" && recordedUnit == u"percentage")
        return u"fraction"_s;
    if (recordedUnit == u"J (cumulative)" || recordedUnit == u"W (instantaneous)")
        return recordedUnit.first(1);
    return recordedUnit;
}

BuiltSeries buildSeries(const QString& group, const QString& metric, const QString& unit, ValueList list)
{
    BuiltSeries built{.series = Series{.group = group, .metric = metric, .unit = unit}};
    if (unit == u"bitmask") {
        fillMasks(built.series, std::move(list));
    } else if (list.words.empty()) {
        built.series.values = std::move(list.values);
    } else {
        fillFromWords(built, std::move(list));
    }
    return built;
}

} // namespace hws

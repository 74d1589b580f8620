#include "core/workspace/settings/value_types.h"

#include "core/analysis/matrix/pass_settings.h"
#include "core/model/phase_rule.h"
#include "core/readers/input.h"
#include "core/readers/rows/local_time.h"
#include "core/workspace/alignment.h"
#include "core/workspace/heatmap/color_map.h"

#include <cmath>
#include <limits>

namespace hws {
namespace {

template <typename Value>
std::optional<Value> onlyIf(bool isValid, Value value)
{
    if (!isValid)
        return std::nullopt;
    return value;
}

std::optional<double> finiteNumber(QString text, QStringView optionalUnit = {})
{
    if (text.endsWith(optionalUnit))
        text.chop(optionalUnit.size());
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return onlyIf(isNumber && std::isfinite(number), number);
}

std::optional<double> parseRangeEnd(const QString& text, double ifEmpty)
{
    constexpr double farthest = 1e300;
    if (text.isEmpty())
        return ifEmpty;
    const double seconds = finiteNumber(text, u"s").value_or(farthest);
    return onlyIf(std::abs(seconds) < farthest, seconds);
}

std::optional<double> parseInterval(const QString& text)
{
    double seconds = finiteNumber(text, u"s").value_or(0);
    if (text.endsWith(u"ms"))
        seconds = finiteNumber(text, u"ms").value_or(0) / 1000;
    return onlyIf(LogOptions::intervals.contains(seconds), seconds);
}

std::optional<ZoneOfInput> parseZoneOfInput(const QString& text)
{
    const QString zone = text.section(u'=', -1);
    return onlyIf(isTimeZone(zone), ZoneOfInput{onlyIf(text.contains(u'='), text.section(u'=', 0, -2)), zone});
}

std::optional<ImageOptions> parseImageSize(const QString& text)
{
    const bool isForPrint = text.endsWith(u"mm", Qt::CaseInsensitive);
    const auto dots = [&](const QString& side) {
        return isForPrint ? qRound(qBound(0.0, side.toDouble(), 1e6) * printDotsPerMillimetre) : side.toInt();
    };
    const QStringList sides = text.toLower().remove(u"mm"_s).replace(u'×', u'x').split(u'x');
    const QSize size(dots(sides.first()), dots(sides.last()));
    const Range allowed{minimumImageSide, maximumImageSide};
    return onlyIf(sides.size() == 2 && allowed.contains(size.width()) && allowed.contains(size.height()),
                  ImageOptions{.size = size, .isForPrint = isForPrint});
}

std::optional<ComparisonLimit> parseLimit(const QString& text)
{
    // A phase's name may itself hold ":" and "=", so the text is taken apart from its end.
    const QString subject = text.section(u'=', 0, -2);
    const std::optional<Quantity> quantity = quantityOfKey(subject.section(u':', -1).trimmed().toLower());
    const std::optional<double> percent = finiteNumber(text.section(u'=', -1), u"%");
    if (!percent || !quantity)
        return std::nullopt;
    return ComparisonLimit{onlyIf(subject.contains(u':'), subject.section(u':', 0, -2)), *quantity, *percent};
}

std::optional<Price> parsePrice(const QString& text)
{
    const Price price{finiteNumber(text.section(u':', 0, 0)).value_or(-1), text.section(u':', 1).trimmed()};
    return onlyIf(price.perKwh >= 0, price);
}

/// "-5", "nan" and "1e999" are wrong numbers, and no names of files.
bool namesIntensityFile(const QString& text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return !isNumber && !std::isinf(number) && !text.isEmpty() && text != standardInputPath;
}

std::optional<CarbonIntensity> parseCarbonIntensity(const QString& text)
{
    if (namesIntensityFile(text))
        return CarbonIntensity{.file = text};
    const double grams = finiteNumber(text).value_or(-1);
    return onlyIf(grams >= 0, CarbonIntensity{.grams = grams});
}

std::optional<QStringList> parseCategories(const QString& text)
{
    QStringList names;
    for (const QString& name : text.split(u',', Qt::SkipEmptyParts))
        names << name.trimmed();
    const bool hasTwins = names.removeDuplicates() > 0;
    return onlyIf(!hasTwins, names);
}

std::optional<QString> checkedPassSetting(const QString& text)
{
    try {
        parsePassSettings({text});
    } catch (const Error& error) {
        throw UsageError(u"--pass: "_s + error.message());
    }
    return text;
}

} // namespace

std::optional<Work> parseWork(const QString& text)
{
    // A phase's name may itself hold ":", so the text is taken apart from its end.
    QStringList parts = text.split(u':');
    Work work;
    static const QRegularExpression figureName(uR"(^(?!nan$|inf)\p{L}[\p{L}\p{N}_. ]*$)"_s);
    if (parts.size() > 1 && !finiteNumber(parts.last()) && finiteNumber(parts[parts.size() - 2]))
        work.unit = parts.takeLast().trimmed();
    const QString amount = parts.takeLast().trimmed();
    work.amount = finiteNumber(amount).value_or(0);
    if (amount.contains(figureName))
        work.figure = amount;
    if (!parts.isEmpty())
        work.phase = parts.join(u':');
    return onlyIf(work.amount > 0 || !work.figure.isEmpty(), work);
}

std::optional<Range> parseTimeRange(const QString& text)
{
    constexpr double open = std::numeric_limits<double>::infinity();
    const QStringList ends = text.split(u':');
    const std::optional<double> from = parseRangeEnd(ends.first(), -open);
    const std::optional<double> to = parseRangeEnd(ends.last(), open);
    if (ends.size() != 2 || !from || !to || *from >= *to)
        return std::nullopt;
    return Range{*from, *to};
}

namespace takes {

ValueType<bool> nothing()
{
    return {[](const QString&) { return true; }, ValueForm{.isSwitch = true}};
}

ValueType<QString> anyText()
{
    return {[](const QString& text) { return text; }};
}

ValueType<QString> someText(const QString& expected)
{
    return {[](const QString& text) { return onlyIf(!text.isEmpty(), text); }, ValueForm{expected}};
}

ValueType<QString> path()
{
    return {anyText().parse, ValueForm{.isPath = [](const QString& text) { return !text.isEmpty(); }}};
}

ValueType<int> wholeNumber(int least, int most)
{
    const auto parse = [=](const QString& text) {
        bool isNumber = false;
        const int number = text.toInt(&isNumber);
        return onlyIf(isNumber && least <= number && number <= most, number);
    };
    return {parse, ValueForm{.expected = u"a whole number from %1 to %2"_s.arg(least).arg(most), .isNumber = true}};
}

ValueType<double> numberFrom(double least, const QString& expected, const QString& unit)
{
    const auto parse = [=](const QString& text) {
        const double number = finiteNumber(text, unit).value_or(least - 1);
        return onlyIf(number >= least, number);
    };
    return {parse, ValueForm{.expected = expected, .isNumber = true}};
}

ValueType<QString> word(QStringView words)
{
    const QStringList choices = words.toString().split(u' ');
    return {[choices](const QString& text) { return onlyIf(choices.contains(text.toLower()), text.toLower()); },
            ValueForm{u"one of "_s + choices.join(u", "_s), choices}};
}

ValueType<Alignment> alignment()
{
    return {parseAlignment, ValueForm{u"start, clock or event:NAME"_s, {u"start"_s, u"clock"_s, u"event:"_s}}};
}

ValueType<CarbonIntensity> carbonIntensity()
{
    return {parseCarbonIntensity, ValueForm{.expected = u"0 or more grams for a kWh, such as 380, or a file"_s,
                                            .isNumber = true,
                                            .isPath = namesIntensityFile}};
}

ValueType<QStringList> categories()
{
    return {parseCategories, ValueForm{u"each part a name of its own"_s}};
}

ValueType<QString> colorMap()
{
    const QStringList names = colorMapNames();
    return {[](const QString& text) { return onlyIf(findColorMap(text).has_value(), text); },
            ValueForm{u"one of %1, with _r to reverse it"_s.arg(names.join(u", ")), names}};
}

ValueType<ImageOptions> imageSize()
{
    const QString expected =
        u"WIDTHxHEIGHT, each from %1 to %2, such as 1200x675, or in millimetres, such as 85x60mm"_s;
    return {parseImageSize, ValueForm{expected.arg(minimumImageSide).arg(maximumImageSide)}};
}

ValueType<double> interval()
{
    return {parseInterval, ValueForm{u"the seconds between two samples, such as 1 or 0.1"_s}};
}

ValueType<Quantity> quantity()
{
    QStringList keys;
    for (const Quantity each : allQuantities())
        keys << rowOf(each).key;
    return wordOfEnum<Quantity>(keys.join(u' '));
}

ValueType<ComparisonLimit> limit()
{
    const QStringList keys = quantity().form.choices;
    return {parseLimit, ValueForm{u"[PHASE:]QUANTITY=PERCENT, such as solve:energy=2.5; the quantities are "_s +
                                  keys.join(u", "_s)}};
}

ValueType<QString> passSetting()
{
    return {checkedPassSetting};
}

ValueType<Price> price()
{
    return {parsePrice, ValueForm{u"0 or more for a kWh, such as 0.28 or 0.28:EUR"_s}};
}

ValueType<QString> phaseRule()
{
    return {[](const QString& text) { return onlyIf(PhaseRule::parse(text).has_value(), text); },
            ValueForm{u"a name and a regular expression, such as \"save=Saving checkpoint\""_s}};
}

ValueType<RangeChoice> timeRange()
{
    const auto parse = [](const QString& text) -> std::optional<RangeChoice> {
        static const QRegularExpression hasNoName(uR"(^[-+\d.,:es ]*$)"_s);
        if (const std::optional<Range> time = parseTimeRange(text))
            return RangeChoice{*time};
        return onlyIf(!text.contains(hasNoName), RangeChoice{.name = text});
    };
    return {parse, ValueForm{u"FROM:TO in seconds, the lower first, such as 2.5:10 or 30:, or the name of a phase"_s}};
}

ValueType<ZoneOfInput> timeZone()
{
    return {parseZoneOfInput, ValueForm{u"an IANA zone such as Europe/Berlin, or an offset such as UTC+02:00"_s}};
}

ValueType<Work> work()
{
    return {parseWork, ValueForm{u"[PHASE:]AMOUNT[:UNIT], such as solve:2e6:token, or a name from the job's log"_s}};
}

} // namespace takes
} // namespace hws

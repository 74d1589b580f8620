#include "core/readers/units.h"

#include <QHash>

#include <array>
#include <cmath>

namespace hws {
namespace {

struct KnownUnit {
    QStringView symbol;
    QStringView target;
    UnitScale scale;
};

constexpr double gibibyte = 0x1p30;

constexpr auto knownUnits = std::to_array<KnownUnit>({
    {u"ns", u"s", {1, 1e9}},
    {u"us", u"s", {1, 1e6}},
    {u"ms", u"s", {1, 1e3}},
    {u"s", u"s"},
    {u"min", u"s", {60}},
    {u"h", u"s", {3600}},
    {u"d", u"s", {86400}},
    {u"nW", u"W", {1, 1e9}},
    {u"uW", u"W", {1, 1e6}},
    {u"mW", u"W", {1, 1e3}},
    {u"W", u"W"},
    {u"kW", u"W", {1e3}},
    {u"MW", u"W", {1e6}},
    {u"nJ", u"J", {1, 1e9}},
    {u"uJ", u"J", {1, 1e6}},
    {u"mJ", u"J", {1, 1e3}},
    {u"J", u"J"},
    {u"kJ", u"J", {1e3}},
    {u"MJ", u"J", {1e6}},
    {u"uWh", u"J", {36, 1e4}},
    {u"mWh", u"J", {36, 10}},
    {u"Wh", u"J", {3600}},
    {u"kWh", u"J", {3.6e6}},
    {u"MWh", u"J", {3.6e9}},
    {u"Hz", u"MHz", {1, 1e6}},
    {u"kHz", u"MHz", {1, 1e3}},
    {u"MHz", u"MHz"},
    {u"GHz", u"MHz", {1e3}},
    {u"B", u"GiB", {1, gibibyte}},
    {u"KiB", u"GiB", {1, 0x1p20}},
    {u"MiB", u"GiB", {1, 0x1p10}},
    {u"GiB", u"GiB"},
    {u"TiB", u"GiB", {0x1p10}},
    {u"kB", u"GiB", {1e3, gibibyte}},
    {u"MB", u"GiB", {1e6, gibibyte}},
    {u"GB", u"GiB", {1e9, gibibyte}},
});

const KnownUnit* findUnit(const QString& symbol)
{
    const auto found = std::ranges::find(knownUnits, symbol, &KnownUnit::symbol);
    return found == knownUnits.end() ? nullptr : &*found;
}

/// By their spelling in lower case.
QHash<QString, QString> listSpellings()
{
    constexpr auto lines = std::to_array<QStringView>({
        u"W watt watts",
        u"mW mwatt mwatts milliwatt milliwatts",
        u"uW µw μw microwatt microwatts",
        u"nW nanowatt nanowatts",
        u"kW kwatt kwatts kilowatt kilowatts",
        u"MW megawatt megawatts",
        u"Wh whr watth watthour watthours wattshour wattshours",
        u"mWh milliwatthour milliwatthours",
        u"kWh kwhr kwhour kwhours kilowatthour kilowatthours",
        u"J joule joules wattsecond wattseconds",
        u"kJ kjoule kjoules kilojoule kilojoules",
        u"MJ megajoule megajoules",
        u"nJ nanojoule nanojoules",
        u"mJ mjoule mjoules millijoule millijoules",
        u"uJ µj μj ujoule ujoules microjoule microjoules",
        u"s sec secs second seconds",
        u"ms msec millis millisecond milliseconds",
        u"us µs μs usec micros microsecond microseconds",
        u"ns nsec nanos nanosecond nanoseconds",
        u"min mins minute minutes",
        u"h hr hrs hour hours",
        u"d days",
        u"% percent percentage pct perc",
        u"°C c degc celsius ℃",
        u"B byte bytes",
        u"V volt volts",
        u"mV",
        u"A amp amps ampere",
        u"mA",
        u"RPM",
        u"VA",
    });
    QHash<QString, QString> spellings;
    // The first meaning stays, so "mw" is milliwatts; only the exact "MW" is megawatts.
    const auto add = [&](const QString& spelling, const QString& symbol) {
        if (!spellings.contains(spelling.toLower()))
            spellings.insert(spelling.toLower(), symbol);
    };
    for (const auto& unit : knownUnits)
        add(unit.symbol.toString(), unit.symbol.toString());
    for (const QStringView line : lines) {
        const QStringList words = line.toString().split(u' ');
        for (const QString& word : words)
            add(word, words.first());
    }
    return spellings;
}

const QHash<QString, QString>& unitSpellings()
{
    static const QHash<QString, QString> spellings = listSpellings();
    return spellings;
}

/// "kwh" for "kW·h".
QString spellingKey(const QString& spelling)
{
    return spelling.toLower().removeIf(
        [](QChar each) { return each.isSpace() || QStringView(u"-·⋅*").contains(each); });
}

} // namespace

QString unitSymbol(const QString& spelling)
{
    return findUnit(spelling) ? spelling : unitSpellings().value(spellingKey(spelling), spelling);
}

bool isKnownUnit(const QString& spelling)
{
    return unitSpellings().contains(spellingKey(spelling));
}

std::optional<UnitScale> unitScale(const QString& unit, QStringView target)
{
    const KnownUnit* known = findUnit(unitSymbol(unit));
    return known && known->target == target ? std::optional(known->scale) : std::nullopt;
}

std::optional<UnitScale> scaleBetween(const QString& from, const QString& to)
{
    if (unitSymbol(from) == unitSymbol(to))
        return UnitScale();
    const KnownUnit* target = findUnit(unitSymbol(to));
    const std::optional<UnitScale> scale = target ? unitScale(from, target->target) : std::nullopt;
    if (!scale)
        return std::nullopt;
    return UnitScale{scale->times * target->scale.over, scale->over * target->scale.times};
}

void convertToShownUnit(Series& series)
{
    if (const QString symbol = unitSymbol(series.unit); symbol == u"%" || symbol == u"°C")
        series.unit = symbol;
    const KnownUnit* known = findUnit(unitSymbol(series.unit));
    if (!known || known->target == u"s" || series.kind != Series::Kind::Number)
        return;
    series.unit = known->target.toString();
    if (known->scale.isOne())
        return;
    const auto convert = [scale = known->scale](double value) {
        const double scaled = scale(value);
        return std::isinf(scaled) ? std::nan("") : scaled;
    };
    // Bytes are a third of a GPU's numbers, and need not be packed again.
    series.values =
        known->scale.times == 1 ? series.values.dividedBy(known->scale.over) : series.values.transformed(convert);
}

} // namespace hws

#include "core/readers/loggers/table_keys.h"

#include "core/readers/rows/time_field.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <array>
#include <set>

namespace hws {
namespace {

bool matchesWhole(const Field& field, const QRegularExpression& names)
{
    return names.match(wordsOf(field.name).join(u'_')).hasMatch();
}

/// How a column's cells go with the rows' times in the sample.
struct Turns {
    size_t distinct = 0;
    /// The same cells come round again and again.
    bool cycles = false;
    /// A few words or small numbers keep coming back, in whatever order.
    bool recurs = false;
    /// Many neighbours share their time, and they differ in it.
    bool separatesEqualTimes = false;
    /// The time starts over where it changes.
    bool restartsTime = false;
};

Turns studyTurns(const Header& header, size_t field, const std::vector<std::optional<double>>& times)
{
    const auto& rows = header.sample;
    std::set<std::string_view> cells;
    for (const std::vector<std::string>& row : rows)
        cells.insert(row[field]);
    Turns turns{.distinct = cells.size()};
    size_t repeats = 0;
    size_t changes = 0;
    size_t shared = 0;
    size_t separated = 0;
    size_t restarts = 0;
    for (size_t row = 1; row < rows.size(); ++row) {
        const bool differs = rows[row][field] != rows[row - 1][field];
        repeats += row >= turns.distinct && rows[row][field] == rows[row - turns.distinct][field] ? 1 : 0;
        changes += differs ? 1 : 0;
        shared += times[row] && times[row] == times[row - 1] ? 1 : 0;
        separated += differs && times[row] && times[row] == times[row - 1] ? 1 : 0;
        restarts += differs && times[row] < times[row - 1] ? 1 : 0;
    }
    if (turns.distinct < 2 || turns.distinct >= rows.size())
        return turns;
    turns.cycles = repeats * 10 >= (rows.size() - turns.distinct) * 8 && changes * 10 >= (rows.size() - 1) * 8;
    const auto isSmall = [&](std::string_view cell) {
        return !header.fields[field].holdsNumbers || scan::number<double>(cell).value_or(0) < 16;
    };
    turns.recurs = turns.distinct * 3 <= rows.size() && changes * 5 >= rows.size() && changes >= 2 * turns.distinct &&
                   std::ranges::all_of(cells, isSmall);
    turns.separatesEqualTimes = shared * 3 >= rows.size() && separated * 10 >= shared * 9;
    turns.restartsTime = changes + 1 == turns.distinct && restarts == changes;
    return turns;
}

} // namespace

bool namesSensors(const Field& field)
{
    static const QRegularExpression names(
        u"^(sensor|metric|measurement|field|variable|quantity|signal|parameter)(_name)?$"_s);
    return matchesWhole(field, names);
}

bool namesHosts(const Field& field)
{
    static const QRegularExpression names(u"^(host|node|server|machine)_?(name|id)?$"_s);
    return matchesWhole(field, names);
}

bool namesDevices(const Field& field)
{
    static const QRegularExpression names(
        u"^(device|card|socket|outlet|uuid|(device|gpu|card|socket)_?(id|index|idx|num|uuid))$"_s);
    return matchesWhole(field, names);
}

bool numbersDevices(const Field& field)
{
    static const QRegularExpression names(u"^(gpu|id|index|idx|package|rank|channel|dev)$"_s);
    return namesDevices(field) || matchesWhole(field, names);
}

void chooseTableKeys(Header& header)
{
    static const QRegularExpression likely(
        u"^(gpu|cpu|id|index|idx|core|package|rank|channel|name|domain|zone|dev)$"_s);
    std::vector<std::optional<double>> times;
    times.reserve(header.sample.size());
    for (size_t row = 0; row < header.sample.size(); ++row)
        times.push_back(sampledTime(header, row));
    const bool hasValueField = std::ranges::any_of(
        header.fields, [](const Field& field) { return field.is(u"value") || field.is(u"reading"); });

    std::optional<size_t> unnamed;
    for (size_t index = 0; index < std::min(header.cellCount, header.fields.size()); ++index) {
        Field& field = header.fields[index];
        if (field.use != Field::Use::Value || !unitOfField(field).isEmpty())
            continue;
        const Turns turns = studyTurns(header, index, times);
        const bool isWhole = std::ranges::none_of(header.sample, [&](const auto& row) {
            return row[index].find_first_of(".,") != std::string::npos && !row[index].ends_with(".0");
        });
        const bool mayBeName = !field.holdsNumbers || isWhole;
        const bool isNamed = namesDevices(field) || namesHosts(field) || namesSensors(field);
        // "node" and "socket" may as well head their watts.
        const bool isPlainly = isNamed && (!field.holdsNumbers || turns.distinct == 1 || field.name.size() > 6);
        const bool takesTurns = turns.cycles || turns.restartsTime;
        if (mayBeName && (isPlainly || (numbersDevices(field) && turns.recurs) ||
                          ((isNamed || matchesWhole(field, likely)) && (takesTurns || turns.separatesEqualTimes))))
            field.use = Field::Use::Key;
        else if (hasValueField && field.is(u"unit"))
            field.use = Field::Use::Text;
        else if (mayBeName && !unnamed &&
                 (field.holdsNumbers
                      ? turns.cycles && turns.separatesEqualTimes && header.sample.front()[index].size() == 1
                      : takesTurns || turns.separatesEqualTimes))
            unnamed = index;
    }
    if (unnamed && !header.find(Field::Use::Key))
        header.fields[*unnamed].use = Field::Use::Key;
}

std::optional<DeviceKind> kindInName(const QString& name)
{
    static const std::array<std::pair<DeviceKind, QRegularExpression>, 4> kinds{{
        {DeviceKind::Gpu, QRegularExpression(u"(^|_)(gpu|card|cuda|accel|acc_|xpu)"_s)},
        {DeviceKind::Memory, QRegularExpression(u"(^|_)(dram|ram|mem|dimm)"_s)},
        {DeviceKind::Cpu, QRegularExpression(u"(^|_)(cpu|pkg|package|socket|rapl|core)"_s)},
        {DeviceKind::Node,
         QRegularExpression(
             uR"((^|_)(node|host|server|system|wall|psu|pdu|ipmi|bmc|dcmi|redfish|meter|outlet|plug|chassis|ac_|n\d))"_s)},
    }};
    const QString words = wordsOf(name).join(u'_');
    const auto* found = std::ranges::find_if(kinds, [&](const auto& kind) { return words.contains(kind.second); });
    return found == kinds.end() ? std::nullopt : std::optional(found->first);
}

} // namespace hws

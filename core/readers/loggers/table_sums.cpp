#include "core/readers/loggers/table_sums.h"

#include "core/readers/loggers/table_keys.h"

#include <QRegularExpression>

#include <set>

namespace hws {
namespace {

/// Processors, GPUs and memory, each once or numbered. A package may hold a GPU, and a "cpu" may be a package's cores.
bool areSeparateParts(const std::set<QString>& names)
{
    static const QRegularExpression part(u"^(cpu|gpu|d?ram|package|pkg|socket)s?_?([0-9]*)$"_s);
    std::map<QString, std::set<QString>> numbersOfWords;
    for (const QString& name : names) {
        const QRegularExpressionMatch match = part.match(name.contains(u'#') ? name : wordsOf(name).join(u'_'));
        if (!match.hasMatch() || !numbersOfWords[match.captured(1)].insert(match.captured(2)).second)
            return false;
    }
    std::set<std::optional<DeviceKind>> kinds;
    for (const auto& [word, numbers] : numbersOfWords) {
        if (!kinds.insert(kindInName(word)).second || (numbers.size() > 1 && numbers.contains(QString())))
            return false;
    }
    return !kinds.contains(DeviceKind::Gpu) || !kinds.contains(DeviceKind::Cpu) || numbersOfWords.contains(u"cpu"_s);
}

/// "card0" and "card1"
bool differOnlyInNumbers(const std::set<QString>& names)
{
    static const QRegularExpression digits(u"[0-9]+"_s);
    const auto patternOf = [](QString name) { return name.replace(digits, u"#"_s); };
    return std::ranges::all_of(names,
                               [&](const QString& name) { return patternOf(name) == patternOf(*names.begin()); });
}

/// The words in the keys of rows with meters, for each host and number.
std::map<QStringList, std::set<QString>> wordsOfOwners(const RowTable& table, const std::vector<Reading>& readings)
{
    std::map<size_t, bool> hasMeter;
    for (const Reading& reading : readings)
        hasMeter[reading.group] |= reading.isMeter() && !isTotalOfOwners(table, reading.owner);
    std::map<size_t, std::pair<QStringList, QStringList>> placesAndWords;
    for (const Reading& key : readings) {
        if (key.column.use != Field::Use::Key || !hasMeter[key.group])
            continue;
        const QString text = table.text(table.groups[key.group], key.field);
        const bool isPlace =
            key.column.holdsNumbers || namesHosts(key.column) || key.column.name.endsWith(u"uuid", Qt::CaseInsensitive);
        auto& [place, words] = placesAndWords[key.group];
        if (isPlace || key.owner.contains(text))
            (isPlace ? place : words) << text;
    }
    std::map<QStringList, std::set<QString>> owners;
    for (const auto& [group, placeAndWords] : placesAndWords)
        owners[placeAndWords.first].insert(placeAndWords.second.join(u' '));
    return owners;
}

/// Under a heading such as "device", names may be anything, as long as they are not of parts of one machine.
bool areSeparateOwners(const RowTable& table, const std::set<QString>& names)
{
    const auto isDeviceKey = [](const Field& field) { return field.use == Field::Use::Key && numbersDevices(field); };
    const auto areAllOfKind = [&](std::optional<DeviceKind> kind) {
        return std::ranges::all_of(names, [&](const QString& name) { return kindInName(name) == kind; });
    };
    return differOnlyInNumbers(names) || areSeparateParts(names) ||
           (std::ranges::any_of(table.fields, isDeviceKey) &&
            (areAllOfKind(std::nullopt) || areAllOfKind(DeviceKind::Gpu)));
}

} // namespace

bool isTotalOfOwners(const RowTable& table, const QString& owner)
{
    static const QRegularExpression total(u"^(total|all|sum|average|mean)$"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return table.groups.size() > 1 && owner.contains(total);
}

QStringList metersThatMayOverlap(const RowTable& table, const std::vector<Reading>& readings)
{
    std::set<QString> stems;
    std::set<QString> owners;
    QStringList columns;
    for (const Reading& reading : readings) {
        if (!reading.isMeter())
            continue;
        owners.insert(reading.owner);
        if (stems.insert(reading.stem).second)
            columns << reading.column.name;
    }
    // In the rows of each GPU, a column for the processor would repeat.
    const auto isOfPart = [](const Field& field) {
        return field.use == Field::Use::Key && !namesHosts(field) && !namesSensors(field);
    };
    if (stems.size() > 1 &&
        (!areSeparateParts(stems) || (owners.size() > 1 && std::ranges::any_of(table.fields, isOfPart))))
        return columns;
    for (const auto& [place, names] : wordsOfOwners(table, readings)) {
        if (!areSeparateOwners(table, names))
            return {owners.begin(), owners.end()};
    }
    return {};
}

} // namespace hws

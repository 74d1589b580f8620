#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/json_records.h"
#include "core/readers/loggers/table_keys.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <cmath>

// JSON lines and arrays of records, as scripts write them

namespace hws {
namespace {

bool isKeyOfJob(const Field& field)
{
    static const QRegularExpression words(
        u"^(steps?|iter|iteration|epoch|loss|lr|msg|message|level|levelname|severity|event|phase|stage|log)$"_s);
    return wordsOf(field.name).value(0).contains(words) || field.name.endsWith(u"loss") ||
           field.name.endsWith(u"step") || field.name.endsWith(u"message");
}

/// The records of a job's own log are no table, unless they evidently have readings too.
std::optional<Records> jsonTableRecords(std::string_view text, const LogOptions& options)
{
    std::optional<Records> records = jsonRecords(text);
    if (!records)
        return records;
    const std::vector<Field> fields = records->fields();
    const auto isInMeterUnit = [&](size_t index) {
        const QString unit = unitOfField(fields[index]);
        return unitScale(unit, u"W") || unitScale(unit, u"J");
    };
    const auto isNamed = [&](const QString& option) { return findNamedField(fields, option).has_value(); };
    records->setOfJob(std::ranges::any_of(fields, isKeyOfJob));
    if (std::ranges::any_of(possibleMeters(fields, options), isInMeterUnit) ||
        std::ranges::any_of(options.powerColumns + options.energyColumns, isNamed))
        return records;
    const std::optional<Header> header = records->areOfJob() ? std::nullopt : records->header({}, options);
    const auto holdsValues = [](const Field& field) { return field.use == Field::Use::Value && field.holdsNumbers; };
    if (!header || !header->firstStamp || std::ranges::none_of(header->fields, holdsValues))
        return std::nullopt;
    return records;
}

/// A record of another kind, such as one that says "started", has none of the usual numbers. It would be a gap.
void dropRecordsWithoutReadings(RowTable& table)
{
    std::vector<size_t> usual;
    usual.reserve(table.fields.size());
    for (size_t field = 0; field < table.fields.size(); ++field) {
        qint64 numbers = 0;
        for (const RowGroup& group : table.groups)
            numbers +=
                std::ranges::count_if(group.columns[field].values(), [](double cell) { return !std::isnan(cell); });
        if (numbers > 2 || isAboutPower(table.fields[field]))
            usual.push_back(field);
    }
    std::vector<RowGroup> groups;
    groups.reserve(table.groups.size());
    for (RowGroup& group : table.groups) {
        std::vector<size_t> rows;
        for (size_t row = 0; row < group.size(); ++row) {
            if (std::ranges::any_of(usual, [&](size_t field) {
                    return !std::isnan(group.columns[field][row]) || Words::isWord(group.columns[field][row]);
                }))
                rows.push_back(row);
        }
        if (rows.size() == group.size())
            groups.push_back(std::move(group));
        else if (!rows.empty())
            groups.emplace_back(group.picked(rows)).blocks.emplace_back();
    }
    if (!groups.empty())
        table.groups = std::move(groups);
}

std::vector<Run> describeJsonTable(LogRun& log)
{
    dropRecordsWithoutReadings(log.table());
    return plainTableFormat.describe(log);
}

} // namespace

const LogFormat jsonTableFormat{.kind = u"table",
                                .name = u"JSON records",
                                .layout = {.assignUses = chooseTableKeys},
                                .describe = describeJsonTable,
                                .records = jsonTableRecords};

} // namespace hws

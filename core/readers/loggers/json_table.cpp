#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/json_records.h"
#include "core/readers/loggers/table_keys.h"
#include "core/readers/units.h"

#include <QRegularExpression>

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
    records->areOfJob = std::ranges::any_of(fields, isKeyOfJob);
    if (std::ranges::any_of(possibleMeters(fields, options), isInMeterUnit) ||
        std::ranges::any_of(options.powerColumns + options.energyColumns, isNamed))
        return records;
    const std::optional<Header> header = records->areOfJob ? std::nullopt : records->header({}, options);
    const auto holdsValues = [](const Field& field) { return field.use == Field::Use::Value && field.holdsNumbers; };
    if (!header || !header->firstStamp || std::ranges::none_of(header->fields, holdsValues))
        return std::nullopt;
    return records;
}

std::vector<Run> describeJsonTable(LogRun& log)
{
    // Records of another kind, such as a line that says "started", name no device and are none.
    RowTable& table = log.table();
    const std::vector<size_t> meters = possibleMeters(table.fields, log.options());
    const auto isAside = [&](const RowGroup& group) {
        return table.keys(group).contains(QString()) && std::ranges::all_of(meters, [&](size_t field) {
                   return group.columns[field].isConstant() && Words::isMissing(group.columns[field][0]);
               });
    };
    if (!std::ranges::all_of(table.groups, isAside))
        std::erase_if(table.groups, isAside);
    return plainTableFormat.describe(log);
}

} // namespace

const LogFormat jsonTableFormat{.kind = u"table",
                                .name = u"JSON records",
                                .layout = {.assignUses = chooseTableKeys},
                                .describe = describeJsonTable,
                                .records = jsonTableRecords};

} // namespace hws

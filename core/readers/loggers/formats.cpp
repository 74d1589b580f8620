#include "core/readers/loggers/formats.h"

#include "core/readers/rows/appended_runs.h"
#include "core/readers/rows/header_search.h"
#include "core/readers/rows/rounds.h"
#include "core/readers/rows/row_reader.h"
#include "core/readers/text_scan.h"

#include <array>

namespace hws {

namespace {

std::optional<Records> firstRecords(const LogFormat& format, const QByteArray& head, const LogOptions& options)
{
    constexpr size_t searchedBytes = size_t{1} << 20U;
    return format.records(scan::viewOf(head).substr(0, searchedBytes), options);
}

bool isOfFormat(const LogFormat& format, const QByteArray& head, const LogOptions& options)
{
    if (!format.records)
        return hasHeader(scan::viewOf(head), format.layout, options);
    try {
        const std::optional<Records> records = firstRecords(format, head, options);
        return records && records->header(format.layout, options);
    } catch (const Error&) {
        // Reading it will name the limit that it is past.
        return format.isAnyTable();
    }
}

bool isWrittenByJob(const LogFormat& format, const QByteArray& head, const LogOptions& options)
{
    if (format.isOfJob)
        return true;
    try {
        const std::optional<Records> records = firstRecords(format, head, options);
        return records && records->areOfJob();
    } catch (const Error&) {
        return true;
    }
}

RowTable readTableOf(const LogFormat& format, Input& input, const LogOptions& options)
{
    if (!format.records)
        return readRows(input, *findLogHeader(format, input.head(), options), format.layout, options);
    std::optional<Records> records =
        format.records(scan::viewOf(wholeText(input, u"split it, or record as CSV"_s)), options);
    if (!records)
        throw Error(u"its first lines are records, but most of the others are not; take those out"_s);
    return records->takeTable(input, format.layout, options);
}

} // namespace

std::span<const LogFormat* const> logFormats()
{
    // JSON may have the names of any tool as its keys, and any log may have nvidia-smi's screens above it.
    static constexpr std::array all{&wandbJsonFormat,   &jsonTableFormat,  &sampleTableFormat, &xpuSmiFormat,
                                    &nvidiaSmiFormat,   &nvidiaDmonFormat, &dcgmFormat,        &amdSmiFormat,
                                    &rocmSmiFormat,     &tegrastatsFormat, &turbostatFormat,   &energiBridgeFormat,
                                    &mlperfPowerFormat, &codeCarbonFormat, &wandbFormat,       &nvidiaScreensFormat,
                                    &nvidiaQueryFormat, &plainTableFormat};
    return all;
}

std::optional<Header> findLogHeader(const LogFormat& format, const QByteArray& head, const LogOptions& options)
{
    if (!format.records)
        return findHeader(scan::viewOf(head), format.layout, options);
    try {
        const std::optional<Records> records = firstRecords(format, head, options);
        return records ? records->header(format.layout, options) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Reader readerOf(const LogFormat& format)
{
    const auto recognises = [&format](const QByteArray& head, const LogOptions& options) {
        return isOfFormat(format, head, options);
    };
    const auto read = [&format](Input& input, ReadContext& context) {
        RowTable table = readTableOf(format, input, context.log);
        stampRowsByDateLines(table);
        std::vector<Run> runs;
        for (RowTable& ofRun : splitAppendedRuns(std::move(table))) {
            LogRun log(std::move(ofRun), context);
            std::ranges::move(format.describe(log), std::back_inserter(runs));
        }
        for (Run& run : runs)
            run.kind = format.kind.toString();
        return runs;
    };
    Reader reader{format.name.toString(), recognises, read,
                  format.isAnyTable() ? Reader::Standing::Table : Reader::Standing::Log};
    if (format.records || format.isOfJob)
        reader.isOfJob = [&format](const QByteArray& head, const LogOptions& options) {
            return isWrittenByJob(format, head, options);
        };
    return reader;
}

bool hasCell(std::string_view line, std::string_view name)
{
    constexpr std::string_view bounds = ",;\t|\"# ";
    for (size_t at = line.find(name); at != std::string_view::npos; at = line.find(name, at + 1)) {
        const size_t end = at + name.size();
        if ((at == 0 || scan::contains(bounds, line.substr(at - 1, 1))) &&
            (end == line.size() || scan::contains(bounds, line.substr(end, 1))))
            return true;
    }
    return false;
}

void useFieldsAs(Header& header, Field::Use use, std::initializer_list<QStringView> names)
{
    for (Field& field : header.fields) {
        if (std::ranges::any_of(names, [&](QStringView name) { return field.is(name); }))
            field.use = use;
    }
}

} // namespace hws

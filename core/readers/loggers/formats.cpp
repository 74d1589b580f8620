#include "core/readers/loggers/formats.h"

#include "core/readers/rows/appended_runs.h"
#include "core/readers/rows/header_search.h"
#include "core/readers/rows/rounds.h"
#include "core/readers/rows/row_reader.h"
#include "core/readers/text_scan.h"

#include <array>

namespace hws {

std::span<const LogFormat* const> logFormats()
{
    static constexpr std::array all{&sampleTableFormat, &xpuSmiFormat,       &nvidiaSmiFormat,   &nvidiaDmonFormat,
                                    &dcgmFormat,        &amdSmiFormat,       &rocmSmiFormat,     &tegrastatsFormat,
                                    &turbostatFormat,   &energiBridgeFormat, &mlperfPowerFormat, &plainTableFormat};
    return all;
}

Reader readerOf(const LogFormat& format)
{
    const auto recognises = [&format](const QByteArray& head, const LogOptions& options) {
        return hasHeader(scan::viewOf(head), format.layout, options);
    };
    const auto read = [&format](Input& input, ReadContext& context) {
        const Header header = *findHeader(scan::viewOf(input.head()), format.layout, context.log);
        RowTable table = readRows(input, header, format.layout, context.log);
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
    return {format.name.toString(), recognises, read,
            &format == &plainTableFormat ? Reader::Standing::Table : Reader::Standing::Log};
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

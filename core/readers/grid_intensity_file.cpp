#include "core/readers/grid_intensity_file.h"

#include "core/model/error.h"
#include "core/readers/rows/header_search.h"
#include "core/readers/rows/row_reader.h"
#include "core/readers/rows/row_times.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

namespace hws {
namespace {

bool mentions(const Field& field, const QString& pattern)
{
    return (field.heading + u' ' + field.unit)
        .contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

size_t intensityColumn(const std::vector<Field>& fields)
{
    std::vector<size_t> columns;
    for (size_t index = 0; index < fields.size(); ++index) {
        if (fields[index].use == Field::Use::Value && fields[index].holdsNumbers)
            columns.push_back(index);
    }
    const auto isNamedOtherwise = [&](size_t index) {
        return !mentions(fields[index], u"intensity|co2|co₂|carbon"_s) || mentions(fields[index], u"%|percent"_s);
    };
    if (!std::ranges::all_of(columns, isNamedOtherwise))
        std::erase_if(columns, isNamedOtherwise);
    if (columns.empty())
        throw Error(u"no column holds the carbon intensity; write rows of a time and the grams of CO₂e for a kWh"_s);
    if (columns.size() == 1)
        return columns.front();
    QStringList headings;
    for (const size_t index : columns)
        headings << u'"' + fields[index].heading + u'"';
    throw Error(u"the carbon intensity could be in any of %1; keep only one of them"_s.arg(listText(headings)));
}

/// Grids also publish in kg/kWh, kg/MWh, t/MWh and lb/MWh.
double gramsPerKwhOfUnit(const Field& field)
{
    double grams = 1;
    if (mentions(field, u"(^|[^a-z])kg"_s))
        grams = 1e3;
    else if (mentions(field, u"(^|[^a-z])(t|tons?|tonnes?)(co2|[^a-z])"_s))
        grams = 1e6;
    else if (mentions(field, u"(^|[^a-z])lbs?(co2|[^a-z])"_s))
        grams = 453.59237;
    return mentions(field, u"MWh"_s) ? grams / 1000 : grams;
}

/// A grid gives the mean of each hour or quarter under its start, so the last row of such a table lasts as long.
double lengthOfLastRow(const Values& times)
{
    constexpr double shortestGridStep = 300;
    const double step = usualStep(times);
    const bool isRegular = times.size() > 2 && times.back() - times[times.size() - 2] == step;
    return isRegular && step >= shortestGridStep ? step : 0;
}

GridIntensity intensityOf(Input& input, const LogOptions& options)
{
    const RowLayout layout{.separator = blankSeparator};
    const std::optional<Header> header = findHeader(scan::viewOf(input.head()), layout, options);
    if (!header || !header->firstStamp)
        throw Error(u"this is no table of carbon intensity; it needs a header, and rows of a time and a number"_s);
    RowTable table = readRows(input, *header, layout, options);
    const size_t column = intensityColumn(table.fields);
    const Stamp first = *table.firstStamp;
    Values stamps = table.groups.front().stamps.values();
    std::ranges::sort(stamps);
    if (std::ranges::adjacent_find(stamps) != stamps.end())
        throw Error(u"it has several rows for one time; keep those of one grid, and write the times in UTC"_s);
    const Sampler clock = placeRowsInTime(table, options, false).front();
    if (!clock.originNs && first.kind != Stamp::Kind::Elapsed)
        throw Error(u"its times give no date for certain; write them as 2026-03-01 14:00, or as Unix time"_s);
    if (!table.completeness.isComplete())
        throw Error(table.completeness.energyDoubt);

    const Values times = clock.times.decoded();
    const double origin = clock.originNs ? double(*clock.originNs) / 1e9 : stamps[0] / microsPerSecond - times[0];
    const double scale = gramsPerKwhOfUnit(table.fields[column]);
    GridIntensity grid{.path = input.path(), .isDated = clock.originNs.has_value()};
    const double lastLength = lengthOfLastRow(times);
    for (size_t row = 0; row < times.size(); ++row) {
        double end = times[row] + lastLength;
        if (row + 1 < times.size() && !clock.followsPause(row + 1))
            end = times[row + 1];
        if (const double value = table.groups.front().columns[column][row]; value >= 0)
            grid.steps.push_back({Range{times[row], end}.shifted(origin), scale * value});
    }
    return grid;
}

} // namespace

GridIntensity readGridIntensity(Input& input, const QString& timeZone)
{
    return locatingErrors(input.path(), [&] { return intensityOf(input, {.timeZone = timeZone}); });
}

} // namespace hws

#include "core/export/wide_table.h"

#include "core/workspace/charts/layout.h"
#include "core/workspace/output/csv.h"

#include <cmath>

namespace hws {
namespace {

using WideColumn = std::pair<QString, QString>;

WideColumn wideColumnOf(const Series& series)
{
    return {series.name(), series.unit};
}

/// A metric that was recorded in several units has a column for each.
QByteArray wideHeading(const std::vector<WideColumn>& columns)
{
    QByteArray heading = "run,rank,device,time_s";
    for (const auto& [name, unit] : columns)
        heading +=
            ',' + csvText(std::ranges::count(columns, name, &WideColumn::first) > 1 ? withUnit(name, unit) : name);
    return heading + '\n';
}

/// `cells` has null where the device lacks a column. Returns whether all was written.
bool writeWideRows(const Sampler& sampler, const std::vector<const Series*>& cells, const QByteArray& prefix,
                   double offset, QIODevice& output)
{
    std::vector<Values> values(cells.size());
    for (size_t first = 0; first < sampler.times.size(); first += Chunk::capacity) {
        const size_t end = std::min(first + Chunk::capacity, sampler.times.size());
        for (size_t cell = 0; cell < cells.size(); ++cell)
            values[cell] = cells[cell] ? cells[cell]->values.decoded(first, end) : Values(end - first, std::nan(""));
        QByteArray rows;
        for (size_t row = 0; row < end - first; ++row) {
            rows += prefix;
            if (sampler.isTimed())
                appendExactNumber(rows, sampler.times[first + row] + offset);
            for (size_t cell = 0; cell < cells.size(); ++cell) {
                rows += ',';
                if (const double value = values[cell][row]; !std::isnan(value) && cells[cell]->isState())
                    rows += csvText(cells[cell]->states[qsizetype(value)]);
                else if (!std::isnan(value))
                    appendExactNumber(rows, value);
            }
            rows += '\n';
        }
        if (output.write(rows) != rows.size())
            return false;
    }
    return true;
}

} // namespace

void writeWideTable(const Workspace& workspace, const Catalog& catalog, QIODevice& output)
{
    std::map<std::pair<size_t, size_t>, std::map<WideColumn, const Series*>> devices;
    std::set<WideColumn> names;
    for (const Catalog::CurveRef& curve : shownCurves(catalog, View(), Visibility::of(workspace, catalog))) {
        const Series& series = workspace.runs[curve.run].run->samplers[curve.sampler].series[curve.series];
        devices[{curve.run, curve.sampler}][wideColumnOf(series)] = &series;
        names.insert(wideColumnOf(series));
    }
    const std::vector<WideColumn> columns(names.begin(), names.end());
    output.write(wideHeading(columns));
    for (auto& [place, series] : devices) {
        const OpenRun& open = workspace.runs[place.first];
        const Sampler& sampler = open.run->samplers[place.second];
        std::vector<const Series*> cells;
        cells.reserve(columns.size());
        for (const WideColumn& column : columns)
            cells.push_back(series[column]);
        const QByteArray prefix =
            csvText(open.label) + ',' + csvNumber(sampler.device.rank) + ',' + csvText(sampler.device.label()) + ',';
        if (!writeWideRows(sampler, cells, prefix, catalog.timeAxis.offset(sampler), output))
            return;
    }
}

} // namespace hws

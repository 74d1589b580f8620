#include "core/workspace/heatmap/heatmap.h"

#include "core/analysis/statistics/median.h"
#include "core/model/parallel.h"
#include "core/workspace/heatmap/grid.h"
#include "core/workspace/heatmap/labels.h"
#include "core/workspace/heatmap/subjects.h"

#include <QHash>

#include <cmath>
#include <limits>

namespace hws {
namespace {

constexpr double noCell = std::numeric_limits<double>::quiet_NaN();

size_t chooseColumnCount(const HeatmapOptions& options, int fittingBins, size_t rows)
{
    const size_t most = std::min(size_t(maximumTimeBins), maximumHeatmapCells / std::max<size_t>(rows, 1));
    if (options.timeBins <= 0)
        return std::min(size_t(std::max(fittingBins, 1)), most);
    if (size_t(options.timeBins) > most)
        throw Error(u"%1 time bins are more than the %2 that a heatmap of %3 can have; ask for fewer bins"_s.arg(
            fixedNumber(options.timeBins, 0), fixedNumber(double(most), 0), countText(qint64(rows), u"row"_s)));
    return size_t(options.timeBins);
}

Values evenEdges(Range range, size_t columns)
{
    if (!std::isfinite(range.span()))
        throw Error(u"the time range is too long to divide into bins; zoom in on a part of it"_s);
    Values edges(columns + 1, range.high);
    for (size_t column = 0; column < columns; ++column)
        edges[column] = range.low + range.span() * double(column) / double(columns);
    return edges;
}

void pickDevices(std::vector<HeatmapRow>& rows, const Run& run, const Values& figures, double usual)
{
    const auto distance = [&](size_t index) {
        return std::isnan(figures[index]) ? -1 : std::abs(figures[index] - usual);
    };
    for (HeatmapRow& row : rows) {
        if (!row.samplers.empty())
            row.device = run.samplers[*std::ranges::max_element(row.samplers, {}, distance)].device;
    }
}

/// From the cells, and from the samplers' `figures`. What has no counterpart has no difference.
void subtract(Heatmap& heatmap, const HeatmapSource& own, Values& figures, const HeatmapSource& other,
              const QString& otherLabel)
{
    if (other.unit != heatmap.unit)
        throw Error(u"%1 recorded %2 in %3, not in %4; choose another metric or run"_s.arg(otherLabel, heatmap.what,
                                                                                           other.unit, heatmap.unit));
    Values otherFigures;
    const Values otherCells = other.bin(heatmap.xEdges, other.rows, otherFigures);
    std::map<DeviceKey, double> counterparts;
    for (const auto& [sampler, key] : other.sharedKeys)
        counterparts.emplace(key, otherFigures[sampler]);
    for (const auto& [sampler, key] : own.sharedKeys)
        figures[sampler] -= counterparts.try_emplace(key, noCell).first->second;
    QHash<QString, size_t> otherRows;
    for (size_t row = 0; row < other.rows.size(); ++row)
        otherRows.insert(other.keys[qsizetype(row)], row);

    const size_t columns = heatmap.columnCount();
    size_t paired = 0;
    for (size_t row = 0; row < heatmap.rows.size(); ++row) {
        const auto found = otherRows.constFind(own.keys[qsizetype(row)]);
        const bool isPaired = found != otherRows.constEnd();
        paired += isPaired ? 1 : 0;
        for (size_t column = 0; column < columns; ++column)
            heatmap.cells[row * columns + column] -= isPaired ? otherCells[*found * columns + column] : noCell;
    }
    if (const size_t lone = heatmap.rows.size() + other.rows.size() - 2 * paired; lone > 0)
        heatmap.notes << u"In only one of the runs, and so without a difference: %1."_s.arg(
            countText(qint64(lone), u"row"_s));
    heatmap.notes << other.notes;
    heatmap.notes.removeDuplicates();
}

HeatmapBand bandOverRows(const Heatmap& heatmap)
{
    const size_t columns = heatmap.columnCount();
    HeatmapBand band{Values(columns, noCell), Values(columns, noCell), Values(columns, noCell)};
    parallelFor(columns, [&](size_t column) {
        Values values;
        values.reserve(heatmap.rows.size());
        for (size_t row = 0; row < heatmap.rows.size(); ++row) {
            if (const double value = heatmap.cell(row, column); !std::isnan(value))
                values.push_back(value);
        }
        if (values.empty())
            return;
        const auto [lowest, highest] = std::ranges::minmax(values);
        band.minimum[column] = lowest;
        band.maximum[column] = highest;
        band.median[column] = median(std::move(values));
    });
    return band;
}

/// The mean distance from the median of each column, or -1 for a row without values.
double rowDeviation(const Heatmap& heatmap, size_t row)
{
    double sum = 0;
    size_t count = 0;
    for (size_t column = 0; column < heatmap.columnCount(); ++column) {
        if (const double value = heatmap.cell(row, column); !std::isnan(value)) {
            sum += std::abs(value - heatmap.band.median[column]);
            ++count;
        }
    }
    return count > 0 ? sum / double(count) : -1;
}

void sortRowsByDeviation(Heatmap& heatmap)
{
    std::vector<std::pair<double, size_t>> order;
    order.reserve(heatmap.rows.size());
    for (size_t row = 0; row < heatmap.rows.size(); ++row)
        order.emplace_back(-rowDeviation(heatmap, row), row);
    std::ranges::sort(order);

    std::vector<HeatmapRow> rows;
    Values cells;
    cells.reserve(heatmap.cells.size());
    for (const auto& [deviation, row] : order) {
        rows.push_back(std::move(heatmap.rows[row]));
        for (size_t column = 0; column < heatmap.columnCount(); ++column)
            cells.push_back(heatmap.cell(row, column));
    }
    heatmap.rows = std::move(rows);
    heatmap.cells = std::move(cells);
}

std::optional<Range> colorRange(const Heatmap& heatmap)
{
    Range range{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    for (const double value : heatmap.cells) {
        if (!heatmap.isEmpty(value))
            range = range.united({value, value});
    }
    if (range.low > range.high)
        return std::nullopt;
    if (!heatmap.isDifference)
        return heatmap.isIo ? Range{0, range.high} : range;
    const double reach = std::max(std::abs(range.low), std::abs(range.high));
    return Range{-reach, reach};
}

} // namespace

bool Heatmap::isEmpty(double value) const
{
    return std::isnan(value) || (isIo && !isDifference && value == 0);
}

Heatmap buildHeatmap(const Workspace& workspace, const Catalog& catalog, int fittingBins)
{
    const OpenRun* run = heatmapRun(workspace);
    if (!run)
        throw Error(u"a heatmap takes numeric series or I/O operations, and no run has any; open one that does"_s);
    const OpenRun* subtrahend = workspace.heatmapSubtrahend ? workspace.findRun(*workspace.heatmapSubtrahend) : nullptr;
    HeatmapOptions options = workspace.heatmap;
    options.layers = shownLayers(workspace);

    Heatmap heatmap{.run = run->id, .what = requireSubject(*run, options.what)};
    heatmap.isIo = isIoSubject(*run->run, heatmap.what);
    heatmap.isDifference = subtrahend && subtrahend != run;
    const auto sourceOf = heatmap.isIo ? ioSource : metricSource;
    const bool sharesBins = heatmap.isDifference && options.rankBins > 0 && options.rows != HeatmapOptions::Rows::Hosts;
    HeatmapSource source = sourceOf(workspace, catalog, *run, heatmap.what, sharesBins ? subtrahend : nullptr);
    HeatmapSource other{.extent = source.extent};
    if (heatmap.isDifference)
        other = sourceOf(workspace, catalog, *subtrahend, requireSubject(*subtrahend, heatmap.what),
                         sharesBins ? run : nullptr);
    if (sharesBins)
        source.notes << u"The bins hold only what both runs have."_s;

    heatmap.xEdges =
        evenEdges(widened(workspace.zoom.value_or(source.extent.united(other.extent))),
                  chooseColumnCount(options, fittingBins, std::max(source.rows.size(), other.rows.size())));
    Values figures;
    heatmap.cells = source.bin(heatmap.xEdges, source.rows, figures);
    heatmap.rows = std::move(source.rows);
    heatmap.yLabel = source.yLabel;
    heatmap.rowsAreRanks = source.rowsAreRanks;
    heatmap.isTimed = source.isTimed;
    heatmap.unit = source.unit;
    heatmap.events = std::move(source.events);
    heatmap.notes = source.notes;
    if (heatmap.isDifference)
        subtract(heatmap, source, figures, other, subtrahend->label);
    if (!heatmap.isIo)
        pickDevices(heatmap.rows, *run->run, figures, heatmap.isDifference ? 0 : median(figures));

    heatmap.band = bandOverRows(heatmap);
    heatmap.valueRange = colorRange(heatmap);
    if (options.sortByDeviation)
        sortRowsByDeviation(heatmap);
    labelHeatmap(heatmap, options,
                 heatmap.isDifference ? u"%1 minus %2"_s.arg(run->label, subtrahend->label) : run->label, catalog);
    return heatmap;
}

} // namespace hws

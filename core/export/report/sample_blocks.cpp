#include "core/export/report/sample_blocks.h"

#include "core/export/report/column_codec.h"
#include "core/export/report/extremes.h"
#include "core/export/report/io_columns.h"
#include "core/model/parallel.h"

#include <QHash>

#include "core/analysis/line_bins.h"
#include "core/export/report/payload.h"
#include <cmath>

namespace hws {
namespace {

/// Collects the columns of one block. Equal ones, such as a counter and the energy from it, are stored once.
class BlockWriter
{
public:
    BlockWriter(size_t index, QByteArray& text)
        : m_index(index)
        , m_text(text)
    {
    }

    ColumnPlace add(const QByteArray& column)
    {
        ColumnPlace& place = m_places[column];
        if (place.end == 0) {
            place = {m_index, m_text.size(), m_text.size() + column.size()};
            m_text += column;
        }
        return place;
    }

private:
    size_t m_index;
    QByteArray& m_text;
    QHash<QByteArray, ColumnPlace> m_places;
};

struct EncodedSeries {
    /// Empty where the series keeps all times of its sampler.
    QByteArray ownTimes;
    QByteArray values;
    QByteArray joules;
    std::vector<size_t> resumptions;
    QByteArray means;
};

QByteArray columnText(const Column& values)
{
    return encodeColumn(values).toBase64();
}

QByteArray columnText(const Column& values, const std::vector<size_t>& kept)
{
    Values picked;
    picked.reserve(kept.size());
    for (const size_t index : kept)
        picked.push_back(values[index]);
    return columnText(std::move(picked));
}

/// Rounded to microjoules, far below what any counter resolves, since the rest of a sum's digits would not pack.
Column cumulativeJoules(const Sampler& sampler, const SamplerSummary& figures, const Series& series)
{
    if (figures.isCounterAsRead && &series == meterOf(sampler))
        return sampler.findSeries(SeriesRole::Energy)->values;
    Values joules = energyCurve(sampler, series).joules;
    for (double& value : joules)
        value = std::rint(value * 1e6) / 1e6;
    return joules;
}

/// The line between two extremes says nothing about the mean there. Five digits pack well.
Values meansBetween(const Sampler& sampler, const Series& series, const std::vector<size_t>& kept)
{
    Values edges;
    edges.reserve(kept.size());
    for (const size_t index : kept)
        edges.push_back(sampler.times[index]);
    std::vector<LineBin> bins(edges.size() - 1);
    const LineBin whole = addToBins(sampler, series, 0, edges, bins);
    const double largest = std::max(std::abs(whole.lowest), std::abs(whole.highest));
    const double scale =
        std::isnormal(largest) ? std::pow(10.0, std::clamp(4 - std::floor(std::log10(largest)), 0.0, 15.0)) : 1;
    Values means{std::nan("")};
    for (const LineBin& bin : bins)
        means.push_back(std::rint(bin.mean() * scale) / scale);
    return means;
}

EncodedSeries encodeSeries(const Sampler& sampler, const SamplerSummary& figures, const Series& series,
                           size_t maxPoints)
{
    const Column joules = cumulativeJoules(sampler, figures, series);
    if (maxPoints == 0 || sampler.times.size() <= maxPoints)
        return {{}, columnText(series.values), joules.empty() ? QByteArray() : columnText(joules), sampler.resumptions};

    const std::vector<size_t> kept = extremeSamples(sampler, series, maxPoints);
    return {columnText(sampler.times, kept), columnText(series.values, kept),
            joules.empty() ? QByteArray() : columnText(joules, kept), resumptionsAmong(sampler, kept),
            series.isState() ? QByteArray() : columnText(meansBetween(sampler, series, kept))};
}

std::vector<StoredSeries> encodeSampler(const Sampler& sampler, const SamplerSummary& figures, size_t maxPoints,
                                        BlockWriter block)
{
    std::vector<EncodedSeries> encoded(sampler.series.size());
    parallelFor(encoded.size(), [&](size_t index) {
        encoded[index] = encodeSeries(sampler, figures, sampler.series[index], maxPoints);
    });

    std::optional<ColumnPlace> sharedTimes;
    std::vector<StoredSeries> stored;
    for (EncodedSeries& series : encoded) {
        const bool isReduced = !series.ownTimes.isEmpty();
        if (!isReduced && !sharedTimes)
            sharedTimes = block.add(columnText(sampler.times));
        stored.push_back({.times = isReduced ? block.add(series.ownTimes) : *sharedTimes,
                          .values = block.add(series.values),
                          .joules = series.joules.isEmpty() ? std::nullopt : std::optional(block.add(series.joules)),
                          .means = series.means.isEmpty() ? std::nullopt : std::optional(block.add(series.means)),
                          .resumptions = std::move(series.resumptions),
                          .isReduced = isReduced});
    }
    return stored;
}

StoredTrace encodeTrace(const IoTrace& trace, size_t maxPoints, BlockWriter block)
{
    const IoColumns columns = ioColumns(trace, maxPoints);
    const std::vector<std::pair<const char*, const Values*>> named{
        {"starts", &columns.starts}, {"widths", &columns.widths}, {"ranks", &columns.ranks},
        {"kinds", &columns.kinds},   {"bytes", &columns.bytes},   {"counts", &columns.counts}};
    std::vector<QByteArray> texts(named.size());
    parallelFor(named.size(), [&](size_t column) { texts[column] = columnText(Column(*named[column].second)); });

    StoredTrace stored{.isReduced = columns.starts.size() < trace.operations.size()};
    for (size_t column = 0; column < named.size(); ++column)
        stored.columns.emplace_back(named[column].first, block.add(texts[column]));
    return stored;
}

} // namespace

void writeColumnPlace(JsonWriter& json, QAnyStringView key, const ColumnPlace& place)
{
    json.key(key).beginArray().value(place.block).value(place.begin).value(place.end).endArray();
}

void writeStoredSeries(JsonWriter& json, const Series& series, const StoredSeries& stored)
{
    writeColumnPlace(json, "times", stored.times);
    writeColumnPlace(json, "values", stored.values);
    if (stored.joules)
        writeColumnPlace(json, "joules", *stored.joules);
    if (stored.means)
        writeColumnPlace(json, "means", *stored.means);
    if (series.isMeanSinceLast)
        json.field("isMeanSinceLast", true);
    if (!stored.resumptions.empty())
        writeIndices(json, "resumptions", stored.resumptions);
    if (stored.isReduced)
        json.field("isReduced", true);
    if (series.kind == Series::Kind::Boolean)
        json.field("isBoolean", true);
}

bool SampleBlocks::isReduced() const
{
    for (const auto& run : series) {
        for (const auto& sampler : run) {
            if (std::ranges::any_of(sampler, &StoredSeries::isReduced))
                return true;
        }
    }
    return std::ranges::any_of(traces, [](const auto& trace) { return trace && trace->isReduced; });
}

qsizetype storedBytes(const Sampler& sampler)
{
    QByteArray text;
    encodeSampler(sampler, {.isCounterAsRead = energyCurve(sampler).isCounterAsRead}, 0, BlockWriter(0, text));
    return text.size();
}

SampleBlocks encodeSamples(const Workspace& workspace, const std::vector<const Sampler*>& derived, size_t maxPoints)
{
    SampleBlocks result;
    std::vector<std::pair<size_t, size_t>> samplers;
    for (size_t run = 0; run < workspace.runs.size(); ++run) {
        const size_t count = workspace.runs[run].run->samplers.size();
        result.series.emplace_back(count);
        for (size_t sampler = 0; sampler < count; ++sampler)
            samplers.emplace_back(run, sampler);
    }
    // The page starts while it is still being read, so what the first charts need comes first, whichever run has it.
    std::ranges::stable_sort(samplers, {}, &std::pair<size_t, size_t>::second);

    result.blocks.resize(derived.size() + samplers.size());
    result.derived.resize(derived.size());
    parallelFor(result.blocks.size(), [&](size_t block) {
        const BlockWriter writer(block, result.blocks[block]);
        if (block < derived.size()) {
            result.derived[block] = encodeSampler(*derived[block], {}, maxPoints, writer);
            return;
        }
        const auto [run, sampler] = samplers[block - derived.size()];
        result.series[run][sampler] = encodeSampler(workspace.runs[run].run->samplers[sampler],
                                                    workspace.runs[run].summary->samplers[sampler], maxPoints, writer);
    });
    for (const OpenRun& open : workspace.runs) {
        std::optional<StoredTrace>& stored = result.traces.emplace_back();
        if (const std::optional<IoTrace>& trace = open.run->io; trace && !trace->operations.empty()) {
            QByteArray& text = result.blocks.emplace_back();
            stored = encodeTrace(*trace, maxPoints, BlockWriter(result.blocks.size() - 1, text));
        }
    }
    return result;
}

} // namespace hws

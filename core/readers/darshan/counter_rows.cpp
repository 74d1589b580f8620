#include "core/readers/darshan/counter_rows.h"

#include "core/readers/text_scan.h"

#include <array>
#include <limits>

namespace hws {
namespace {

/// In the order of IoLayer.
constexpr std::array<std::string_view, ioLayerCount> counterPrefixes{"POSIX", "MPIIO", "STDIO"};

std::optional<IoLayer> layerCalled(std::string_view name)
{
    const auto index = size_t(std::ranges::find(counterPrefixes, name) - counterPrefixes.begin());
    return index < ioLayerCount ? std::optional(IoLayer(index)) : std::nullopt;
}

template <typename Number>
Number counterValue(std::string_view counter, std::string_view text)
{
    const std::optional<Number> value = scan::number<Number>(text);
    if (!value || !(std::abs(double(*value)) < 1e19))
        throw Error(u"%1 is \"%2\", which is no plain number"_s.arg(scan::toText(counter), scan::toText(text)));
    return *value;
}

/// A negative counter is one that Darshan could not keep.
template <typename Sum, typename Number>
void addCounted(std::optional<Sum>& sum, Number value)
{
    sum = sum && value >= 0 ? std::optional(*sum + Sum(value)) : std::nullopt;
}

std::optional<int> rankOfRow(std::string_view text, const JobHeader& header)
{
    const int rank = scan::number<int>(text).value_or(-2);
    if (header.rankCount == 0)
        throw Error(u"the header states no nprocs"_s);
    if (rank < -1 || rank >= header.rankCount)
        throw Error(u"the rank is not one of the job's %1"_s.arg(header.rankCount));
    return rank < 0 ? std::nullopt : std::optional(rank);
}

/// A name may hold blanks itself.
std::string_view fileNameIn(std::string_view rest)
{
    const char separator = scan::contains(rest, "\t") ? '\t' : ' ';
    for (int field = 0; field < 2; ++field)
        rest = scan::trimmed(rest.substr(0, rest.rfind(separator)));
    return rest;
}

bool countsOperations(std::string_view name, IoLayer layer, std::string_view direction)
{
    return layer == IoLayer::MpiIo
               ? name.ends_with(direction) && (name.starts_with("INDEP_") || name.starts_with("COLL_") ||
                                               name.starts_with("SPLIT_") || name.starts_with("NB_"))
               : name == direction;
}

} // namespace

bool CounterRows::readsModule(std::string_view module)
{
    return module == "POSIX" || module == "MPI-IO" || module == "STDIO" || module == "HEATMAP";
}

bool CounterRows::add(std::string_view line, const JobHeader& header, IoTrace& trace)
{
    std::string_view module = scan::takeWord(line);
    if (module.ends_with(':') && scan::skipPrefix(module, "total_")) {
        addCounter({"-1", module.substr(0, module.size() - 1), scan::trimmed(line)}, header, m_totals);
        return true;
    }
    if (!readsModule(module))
        return false;
    Row row{.rank = scan::takeWord(line)};
    scan::takeWord(line);
    row.counter = scan::takeWord(line);
    row.value = scan::takeWord(line);
    row.rest = scan::trimmed(line);
    if (row.rest.empty())
        throw Error(u"this row has fewer columns than a counter's"_s);
    if (module == "HEATMAP")
        addBin(row, header, trace);
    else
        addCounter(row, header, trace.records);
    return true;
}

void CounterRows::addCounter(const Row& row, const JobHeader& header, std::vector<IoRecord>& records)
{
    const size_t underscore = row.counter.find('_');
    const std::optional<IoLayer> layer = layerCalled(row.counter.substr(0, underscore));
    const std::string_view name = row.counter.substr(underscore + 1);
    if (!layer)
        throw Error(u"\"%1\" is no counter of this module"_s.arg(scan::toText(row.counter)));
    if (name == "OPENS" || name == "INDEP_OPENS") {
        counterValue<qint64>(row.counter, row.value);
        closeRecord();
        records.push_back({scan::toText(fileNameIn(row.rest)), *layer, rankOfRow(row.rank, header)});
        m_isRecordWhole = false;
    }
    const auto counts = [&]() -> IoCounts& {
        if (records.empty() || records.back().layer != *layer)
            throw Error(u"this counter follows no count of opens, with which each record begins"_s);
        return records.back().counts;
    };
    const auto whole = [&] { return counterValue<qint64>(row.counter, row.value); };
    if (countsOperations(name, *layer, "READS")) {
        addCounted(counts().readOperations, whole());
    } else if (countsOperations(name, *layer, "WRITES")) {
        addCounted(counts().writeOperations, whole());
    } else if (name == "BYTES_READ" || name == "BYTES_WRITTEN") {
        addCounted(name == "BYTES_READ" ? counts().readBytes : counts().writeBytes, whole());
        checkedBytes(std::max<qint64>(whole(), 0));
    } else if (name == "F_READ_TIME" || name == "F_WRITE_TIME") {
        addCounted(counts().busySeconds, counterValue<double>(row.counter, row.value));
        m_isRecordWhole |= name == (*layer == IoLayer::Stdio ? "F_READ_TIME" : "F_WRITE_TIME");
    }
}

void CounterRows::addBin(const Row& row, const JobHeader& header, IoTrace& trace)
{
    constexpr double widestBin = 1e7;
    std::string_view name = row.counter;
    if (name == "HEATMAP_F_BIN_WIDTH_SECONDS") {
        closeRecord();
        m_isInHeatmap = true;
        m_binWidth = counterValue<double>(name, row.value);
        const std::optional<int> rank = rankOfRow(row.rank, header);
        if (m_binWidth <= 0 || m_binWidth > widestBin || !rank)
            throw Error(u"this heatmap record has no rank, or its bins no width"_s);
        std::string_view layerName = fileNameIn(row.rest);
        scan::skipPrefix(layerName, "heatmap:");
        const std::optional<IoLayer> layer = layerCalled(layerName);
        m_bin = layer ? std::optional(IoOperation{.rank = *rank, .layer = *layer, .isBin = true}) : std::nullopt;
        if (!layer && m_skippedHeatmaps.size() < 5 && !m_skippedHeatmaps.contains(scan::toText(layerName)))
            m_skippedHeatmaps << scan::toText(layerName);
        trace.binWidth = std::max(trace.binWidth, m_binWidth);
        return;
    }
    const bool isWrite = scan::skipPrefix(name, "HEATMAP_WRITE_BIN_");
    if (!isWrite && !scan::skipPrefix(name, "HEATMAP_READ_BIN_"))
        return;
    const qint64 index = (isWrite ? m_writeBins : m_readBins)++;
    if (!m_isInHeatmap || scan::number<qint64>(name) != index)
        throw Error(u"this bin does not follow the one before it"_s);
    if (row.value == "0" || !m_bin)
        return;
    IoOperation& bin = trace.operations.emplace_back(*m_bin);
    bin.isWrite = isWrite;
    bin.bytes = checkedBytes(counterValue<qint64>(row.counter, row.value));
    // The last bin reaches past the end of the job, where nothing was moved.
    const double jobEnd = header.runTime > 0 ? *header.runTime : std::numeric_limits<double>::infinity();
    bin.start = std::min(double(index) * m_binWidth, jobEnd);
    bin.end = std::min(double(index + 1) * m_binWidth, jobEnd);
}

void CounterRows::closeRecord()
{
    m_lacksRows |= !m_isRecordWhole || (m_isInHeatmap && (m_readBins != m_writeBins || m_readBins == 0));
    m_isRecordWhole = true;
    m_isInHeatmap = false;
    m_readBins = m_writeBins = 0;
}

quint64 CounterRows::checkedBytes(qint64 bytes)
{
    if (bytes < 0 || quint64(bytes) > quint64(std::numeric_limits<qint64>::max()) - m_allBytes)
        throw Error(u"the bytes are negative, or add up to more than 8 EiB"_s);
    m_allBytes += quint64(bytes);
    return quint64(bytes);
}

QString CounterRows::finish(IoTrace& trace)
{
    closeRecord();
    m_hasOnlyTotals = trace.records.empty() && !m_totals.empty();
    if (m_hasOnlyTotals)
        trace.records = std::move(m_totals);
    return m_lacksRows ? u"the file is cut within a record, so totals are too low"_s : QString();
}

} // namespace hws

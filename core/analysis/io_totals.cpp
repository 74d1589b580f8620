#include "core/analysis/io_totals.h"

#include "core/model/text.h"

#include <set>

namespace hws {
namespace {

template <typename Number>
void addKnown(std::optional<Number>& sum, std::optional<Number> part)
{
    sum = sum && part ? std::optional(*sum + *part) : std::nullopt;
}

void addCounts(IoCounts& sum, const IoCounts& part)
{
    addKnown(sum.readOperations, part.readOperations);
    addKnown(sum.readBytes, part.readBytes);
    addKnown(sum.writeOperations, part.writeOperations);
    addKnown(sum.writeBytes, part.writeBytes);
    addKnown(sum.busySeconds, part.busySeconds);
}

IoCounts countsOf(const IoOperation& operation)
{
    IoCounts counts{.busySeconds = operation.end - operation.start};
    (operation.isWrite ? counts.writeOperations : counts.readOperations) = 1;
    (operation.isWrite ? counts.writeBytes : counts.readBytes) = operation.bytes;
    return operation.isBin ? IoCounts{std::nullopt, counts.readBytes, std::nullopt, counts.writeBytes, std::nullopt}
                           : counts;
}

IoLayerTotals totalsOfOperations(const IoTrace& trace, IoLayer layer)
{
    IoLayerTotals totals{layer};
    std::vector<IoCounts> files(size_t(trace.files.size()));
    std::set<int> ranks;
    int previous = -1;
    for (const IoOperation& operation : trace.operations) {
        if (operation.layer != layer)
            continue;
        addCounts(operation.isBin ? totals.counts : files[operation.file], countsOf(operation));
        if (std::exchange(previous, operation.rank) != operation.rank)
            ranks.insert(operation.rank);
    }
    for (size_t file = 0; file < files.size(); ++file) {
        addCounts(totals.counts, files[file]);
        if (!files[file].isIdle())
            totals.files.emplace_back(trace.files[qsizetype(file)], files[file]);
    }
    if (!ranks.empty())
        totals.activeRanks = ranks.size();
    return totals;
}

IoLayerTotals totalsOfRecords(const IoTrace& trace, IoLayer layer)
{
    IoLayerTotals totals{layer};
    std::map<QString, IoCounts> files;
    std::set<std::optional<int>> ranks;
    for (const IoRecord& record : trace.records) {
        if (record.layer != layer || record.counts.isIdle())
            continue;
        addCounts(totals.counts, record.counts);
        ranks.insert(record.rank);
        if (!record.file.isEmpty())
            addCounts(files[record.file], record.counts);
    }
    totals.files.assign(files.begin(), files.end());
    // That all ranks opened a file does not say which of them used it.
    if (!ranks.contains(std::nullopt) || trace.rankCount == 1)
        totals.activeRanks = std::min(ranks.size(), size_t(trace.rankCount));
    return totals;
}

} // namespace

std::vector<IoLayerTotals> ioTotals(const IoTrace& trace)
{
    std::vector<IoLayerTotals> layers;
    for (const IoLayer layer : {IoLayer::Posix, IoLayer::MpiIo, IoLayer::Stdio}) {
        IoLayerTotals timed = totalsOfOperations(trace, layer);
        IoLayerTotals counted = totalsOfRecords(trace, layer);
        counted.activeRanks = std::max(counted.activeRanks, timed.activeRanks);
        if (!counted.counts.isIdle() || !timed.counts.isIdle())
            layers.push_back(counted.counts.isIdle() ? std::move(timed) : std::move(counted));
    }
    return layers;
}

std::optional<size_t> ioFileCount(const std::vector<IoLayerTotals>& layers)
{
    std::set<QString> names;
    for (const IoLayerTotals& layer : layers) {
        if (layer.files.empty())
            return std::nullopt;
        for (const auto& [name, counts] : layer.files)
            names.insert(name);
    }
    return names.size();
}

QString layerName(IoLayer layer)
{
    return QStringList{u"POSIX"_s, u"MPI-IO"_s, u"STDIO"_s}.at(int(layer));
}

} // namespace hws

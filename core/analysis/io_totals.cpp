#include "core/analysis/io_totals.h"

#include "core/model/text.h"

#include <array>
#include <set>

namespace hws {

void IoCounts::add(const IoOperation& operation)
{
    (operation.isWrite ? writeOperations : readOperations) += 1;
    (operation.isWrite ? writeBytes : readBytes) += operation.bytes;
    busySeconds += operation.end - operation.start;
}

std::vector<IoLayerTotals> ioTotals(const IoTrace& trace)
{
    std::vector<IoLayerTotals> layers{{.layer = IoLayer::Posix}, {.layer = IoLayer::MpiIo}};
    std::array<std::set<int>, 2> ranks;
    for (IoLayerTotals& layer : layers)
        layer.files.resize(size_t(trace.files.size()));

    const IoOperation* previous = nullptr;
    for (const IoOperation& operation : trace.operations) {
        const auto index = size_t(operation.layer);
        layers[index].counts.add(operation);
        layers[index].files[operation.file].add(operation);
        if (!previous || previous->rank != operation.rank || previous->layer != operation.layer)
            ranks[index].insert(operation.rank);
        previous = &operation;
    }
    for (IoLayerTotals& layer : layers)
        layer.activeRanks = ranks[size_t(layer.layer)].size();
    std::erase_if(layers, [](const IoLayerTotals& layer) { return layer.activeRanks == 0; });
    return layers;
}

QString layerName(IoLayer layer)
{
    return layer == IoLayer::Posix ? u"POSIX"_s : u"MPI-IO"_s;
}

} // namespace hws

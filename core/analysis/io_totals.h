#pragma once

#include "core/model/io_trace.h"

namespace hws {

struct IoLayerTotals {
    IoLayer layer = IoLayer::Posix;
    IoCounts counts;
    /// How many ranks did any I/O.
    std::optional<size_t> activeRanks;
    /// Empty where the log names none.
    std::vector<std::pair<QString, IoCounts>> files;
};

/// Of the layers that did any I/O, POSIX first: from the records, or without any from the operations. MPI-IO is carried
/// out through POSIX, so they are never added.
std::vector<IoLayerTotals> ioTotals(const IoTrace& trace);

/// Each once; nothing where some layer names none.
std::optional<size_t> ioFileCount(const std::vector<IoLayerTotals>& layers);

/// "POSIX", "MPI-IO" or "STDIO"
QString layerName(IoLayer layer);

} // namespace hws

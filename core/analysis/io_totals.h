#pragma once

#include "core/model/io_trace.h"

namespace hws {

struct IoCounts {
    quint64 readOperations = 0;
    quint64 readBytes = 0;
    quint64 writeOperations = 0;
    quint64 writeBytes = 0;
    /// The durations of the operations, added up over all ranks.
    double busySeconds = 0;

    quint64 operations() const { return readOperations + writeOperations; }
    quint64 bytes() const { return readBytes + writeBytes; }
    void add(const IoOperation& operation);
};

struct IoLayerTotals {
    IoLayer layer = IoLayer::Posix;
    IoCounts counts;
    /// How many ranks did any I/O.
    size_t activeRanks = 0;
    /// Parallel to IoTrace::files.
    std::vector<IoCounts> files;
};

/// Of the layers that have operations, POSIX first. MPI-IO is carried out through POSIX, so they are never added.
std::vector<IoLayerTotals> ioTotals(const IoTrace& trace);

/// "POSIX" or "MPI-IO"
QString layerName(IoLayer layer);

} // namespace hws

#pragma once

#include <QStringList>

#include <map>
#include <optional>
#include <vector>

namespace hws {

enum class IoLayer : quint8 { Posix, MpiIo };

/// One read or write. Times are seconds since the job began.
struct IoOperation {
    double start = 0;
    double end = 0;
    quint64 bytes = 0;
    qint32 rank = 0;
    /// Index into IoTrace::files.
    quint32 file = 0;
    IoLayer layer = IoLayer::Posix;
    bool isWrite = false;
};

/// The file operations of a job.
struct IoTrace {
    /// All ranks of the job, with or without I/O.
    int rankCount = 0;
    /// The wall clock at time 0, in nanoseconds since 1970 UTC.
    std::optional<qint64> originNs;
    /// In order of first appearance.
    QStringList hosts;
    /// Index into `hosts`, for the ranks that did I/O.
    std::map<int, int> hostOfRank;
    QStringList files;
    /// In no order of time.
    std::vector<IoOperation> operations;
};

} // namespace hws

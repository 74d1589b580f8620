#pragma once

#include <QStringList>

#include <map>
#include <optional>
#include <vector>

namespace hws {

enum class IoLayer : quint8 { Posix, MpiIo, Stdio };

constexpr size_t ioLayerCount = 3;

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
    /// It is all that the rank moved in a stretch of time: of unknown files, in an unknown number of operations.
    bool isBin = false;
};

/// What a log does not record is empty.
struct IoCounts {
    std::optional<quint64> readOperations = 0;
    std::optional<quint64> readBytes = 0;
    std::optional<quint64> writeOperations = 0;
    std::optional<quint64> writeBytes = 0;
    /// The durations of the reads and writes, added up over all ranks.
    std::optional<double> busySeconds = 0;

    quint64 knownOperations() const { return readOperations.value_or(0) + writeOperations.value_or(0); }
    quint64 knownBytes() const { return readBytes.value_or(0) + writeBytes.value_or(0); }
    bool isIdle() const { return knownOperations() == 0 && knownBytes() == 0; }
};

/// What was counted of one file over the whole job.
struct IoRecord {
    /// Empty where it stands for all files.
    QString file;
    IoLayer layer = IoLayer::Posix;
    /// Nothing where all ranks opened the file.
    std::optional<int> rank;
    IoCounts counts;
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
    /// Those of the operations.
    QStringList files;
    /// In no order of time. Those of one layer are all bins, or none is.
    std::vector<IoOperation> operations;
    /// In seconds; 0 without bins.
    double binWidth = 0;
    std::vector<IoRecord> records;
};

} // namespace hws

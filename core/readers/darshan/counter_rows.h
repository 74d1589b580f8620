#pragma once

#include "core/readers/darshan/job_header.h"

namespace hws {

/// Gathers darshan-parser's rows: the counters of POSIX, MPI-IO and STDIO, and the bins of HEATMAP.
class CounterRows
{
public:
    /// Of a section, as in "# MPI-IO module data".
    static bool readsModule(std::string_view module);

    /// False for a line that is no such row. Throws an Error without a place.
    bool add(std::string_view line, const JobHeader& header, IoTrace& trace);
    /// Says where the rows end too early, or nothing.
    QString finish(IoTrace& trace);

    /// The text was printed with --total.
    bool hasOnlyTotals() const { return m_hasOnlyTotals; }
    /// Such as "DAOS".
    const QStringList& skippedHeatmaps() const { return m_skippedHeatmaps; }

private:
    struct Row {
        std::string_view rank;
        std::string_view counter;
        std::string_view value;
        /// The file name, the mount point and the file system.
        std::string_view rest;
    };

    void addCounter(const Row& row, const JobHeader& header, std::vector<IoRecord>& records);
    void addBin(const Row& row, const JobHeader& header, IoTrace& trace);
    void closeRecord();
    quint64 checkedBytes(qint64 bytes);

    std::vector<IoRecord> m_totals;
    bool m_hasOnlyTotals = false;
    /// The latest record has had the last counter that is read.
    bool m_isRecordWhole = true;
    bool m_lacksRows = false;
    quint64 m_allBytes = 0;

    /// Of the heatmap record that is being read; nothing for a layer that is skipped.
    std::optional<IoOperation> m_bin;
    double m_binWidth = 0;
    qint64 m_readBins = 0;
    qint64 m_writeBins = 0;
    bool m_isInHeatmap = false;
    QStringList m_skippedHeatmaps;
};

} // namespace hws

#pragma once

#include "core/readers/darshan/counter_rows.h"
#include "core/readers/darshan/darshan_log.h"
#include "core/readers/darshan/dxt_row.h"

#include <QHash>

namespace hws {

/// Gathers the lines of one log. Those of darshan-parser go to CounterRows.
class DxtLog
{
public:
    DxtLog(QString path, qint64 sizeHint);

    /// The line is not empty. Throws Error.
    void addLine(const DxtLine& line, qint64 number);
    bool rowsHaveOffset() const { return m_rowsHaveOffset; }
    DarshanLog finish();

private:
    /// The operations of one rank on one file.
    struct Record {
        qint64 line = 0;
        quint32 file = 0;
        std::optional<quint64> promisedRows;
        quint64 rows = 0;
    };

    void addComment(std::string_view comment);
    void addRecordComment(std::string_view comment);
    void addRow(const DxtLine& line);
    void addCounterRow(const DxtLine& line);
    void notePartialModule(std::string_view comment);
    void openSection(std::string_view module);
    void openRecord(std::string_view idAndName);
    void closeRecord();
    void explainWhatIsMissing();
    int checkedRank(std::optional<int> rank) const;
    void warn(WarningKind kind, qint64 line, const QString& problem, const QString& advice = {});
    [[noreturn]] void refuse(const QString& problem) const;

    QString m_path;
    qint64 m_line = 0;
    JobHeader m_header;
    IoTrace m_trace;
    CounterRows m_counters;
    std::vector<Warning> m_warnings;
    QHash<QByteArray, quint32> m_fileIndices;
    QHash<QByteArray, int> m_hostIndices;
    QStringList m_sections;
    std::optional<Record> m_record;
    quint64 m_totalBytes = 0;
    bool m_sectionHasRecord = false;
    bool m_sectionIsKnown = true;
    bool m_rowsHaveOffset = true;
    bool m_saysUntraced = false;
    bool m_isOfCounters = false;
};

} // namespace hws

#pragma once

#include "core/readers/input.h"
#include "core/readers/rows/row_table.h"

#include <map>

namespace hws {

/// Makes rows of a file that names each of its values, so that it is read as any log is. A row stays on the line of its
/// record wherever that is free, which keeps the line numbers in messages true.
class Records
{
public:
    /// Of two values under one name in a record, the later counts. Throws Error past the limit on names.
    void set(std::string_view name, std::string_view value);
    /// Of what was set since the last call. Throws Error past the limit on cells.
    void endRecord(qint64 line);
    /// What stands where a record should, such as an error. It is counted as lost rows are.
    void addFault(qint64 line, std::string_view text);
    /// What another program wrote into the same file.
    void addOutput(std::string_view text);

    size_t size() const { return m_size; }
    size_t faultCount() const { return m_faultCount; }
    /// In the order of first appearance.
    std::vector<Field> fields() const;
    const QByteArray& output() const { return m_remarks.otherLines; }
    /// Its warnings, notes and doubts go to the table.
    RowTable& remarks() { return m_remarks; }

    /// Nothing unless the layout takes these names.
    std::optional<Header> header(const RowLayout& layout, const LogOptions& options) const;
    /// Throws Error.
    RowTable takeTable(const Input& source, const RowLayout& layout, const LogOptions& options);

    /// The job seems to have printed them among its own lines.
    bool areOfJob() const { return m_areOfJob; }
    void setOfJob(bool areOfJob) { m_areOfJob = areOfJob; }

private:
    void moveToLine(qint64 line);

    std::map<std::string, size_t, std::less<>> m_places;
    std::vector<std::string> m_names;
    std::vector<std::string> m_cells;
    QByteArray m_rows;
    /// The first rows alone, from which the header is learnt.
    std::string m_firstRows;
    qint64 m_nextLine = 1;
    size_t m_size = 0;
    size_t m_faultCount = 0;
    RowTable m_remarks;
    bool m_areOfJob = false;
};

/// Throws Error past the limit on its size, with that advice.
QByteArray wholeText(Input& input, const QString& advice);

} // namespace hws

#pragma once

#include "core/readers/rows/row_table.h"

#include <map>

namespace hws {

/// Sorts parsed rows into the groups of a table.
class TableBuilder
{
public:
    explicit TableBuilder(RowTable& table)
        : m_table(table)
    {
    }

    /// The rows from now on have these fields.
    void setFields(const std::vector<Field>& fields);
    /// How many rows the file may have, so that columns need not grow step by step.
    void expectRows(size_t count) { m_expectedRows = count; }
    /// At a line that holds only a date.
    void startBlock(std::optional<double> stamp);
    /// At a header.
    void startSection(qint64 line, std::optional<double> stamp);
    /// As RowParser writes it. Throws Error past the limit on cells.
    void addRow(const double* row, qint64 line);
    void finish();

private:
    using Key = std::vector<std::uint64_t>;

    struct GroupState {
        Key key;
        /// Devices take turns, so this one is most likely to follow.
        size_t next = 0;
        size_t block = 0;
    };

    size_t groupOf(const double* row, qint64 line);
    void requireRoom(qint64 line) const;

    RowTable& m_table;
    /// For each cell of a row that is kept: its place in the row, and its field in the table.
    std::vector<std::pair<size_t, size_t>> m_places;
    std::vector<size_t> m_keyPlaces;
    std::map<std::pair<QString, int>, size_t> m_fieldsByName;
    std::vector<GroupState> m_states;
    std::map<Key, size_t> m_groupsByKey;
    Key m_key;
    size_t m_lastGroup = 0;
    size_t m_block = 1;
    std::optional<double> m_blockStamp;
    size_t m_cellCount = 0;
    size_t m_expectedRows = 0;
};

} // namespace hws

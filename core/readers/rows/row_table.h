#pragma once

#include "core/model/completeness.h"
#include "core/model/sampler.h"
#include "core/model/warning.h"
#include "core/readers/rows/header.h"
#include "core/readers/rows/lost_rows.h"
#include "core/readers/rows/words.h"

#include <memory>

namespace hws {

/// The cells of one field and one device. While they are all the same, they take no room.
class CellColumn
{
public:
    CellColumn() = default;
    explicit CellColumn(const Values& cells);

    size_t size() const { return m_size; }
    bool isConstant() const { return m_cells.empty(); }
    double operator[](size_t row) const { return isConstant() ? m_constant : m_cells[row]; }

    /// `expected` is how many there may be in the end.
    void append(double cell, size_t expected)
    {
        if (!m_cells.empty())
            m_cells.push_back(cell);
        else if (m_size == 0)
            m_constant = cell;
        else if (Words::bitsOf(cell) != Words::bitsOf(m_constant))
            spellOut(cell, expected);
        ++m_size;
    }
    /// With empty cells.
    void padTo(size_t size);

    template <typename Replace>
    void replaceEach(Replace replace)
    {
        if (isConstant())
            m_constant = replace(m_constant);
        std::ranges::transform(m_cells, m_cells.begin(), replace);
    }

    CellColumn picked(const std::vector<size_t>& rows) const;
    Values values() const { return isConstant() ? Values(m_size, m_constant) : m_cells; }
    /// Leaves it without cells.
    Values take();

private:
    void spellOut(double cell, size_t expected);

    Values m_cells;
    double m_constant = 0;
    size_t m_size = 0;
};

/// The rows that have the same keys.
struct RowGroup {
    /// A row that is the group's first since a header or a line with only a date.
    struct Block {
        size_t row = 0;
        /// Of that line.
        std::optional<double> stamp;
        /// How many headers stand above it.
        size_t section = 0;
    };

    /// Of its first row.
    qint64 line = 0;
    /// In microseconds, of RowTable::firstStamp's kind.
    CellColumn stamps;
    /// Parallel to the table's fields.
    std::vector<CellColumn> columns;
    std::vector<Block> blocks;

    /// Only until the rows are placed in time, which takes their stamps.
    size_t size() const { return stamps.size(); }
    RowGroup picked(const std::vector<size_t>& rows) const;
};

/// A log as its rows have it, before anything is known about what they mean.
struct RowTable {
    /// What stands under one header, or above the first.
    struct Section {
        qint64 line = 0;
        size_t rowsBefore = 0;
        qsizetype otherLinesBefore = 0;
    };

    /// Of all its headers, each once.
    std::vector<Field> fields;
    /// In order of first appearance.
    std::vector<RowGroup> groups;
    std::vector<Section> sections{Section()};
    size_t rowCount = 0;
    std::vector<LostRows> losses;
    std::shared_ptr<Words> words = std::make_shared<Words>();
    /// Nothing where the rows have no time of their own.
    std::optional<Stamp> firstStamp;
    /// Where the times are bare numbers.
    std::optional<double> microsPerTimeUnit;
    /// The first of the lines that hold only a date.
    std::optional<Stamp> firstDateLine;
    /// What is no row: a preamble, comments, or the output of a program.
    QByteArray otherLines;
    std::vector<Warning> warnings;
    QStringList notes;
    Completeness completeness;

    /// A warning whose first clause is also why that figure is incomplete. A doubt about the time covers the energy.
    void doubt(Quantity quantity, Warning warning);
    /// By its name, whatever the letter case.
    std::optional<size_t> find(QStringView name) const;
    std::optional<size_t> findFirst(std::initializer_list<QStringView> names) const;
    /// Of the group's first row.
    QString text(const RowGroup& group, size_t field) const { return words->text(group.columns[field][0]); }
    /// The number that ends the text of the first of these fields that the table has, as in "card3".
    std::optional<int> number(const RowGroup& group, std::initializer_list<QStringView> names) const;
    /// The texts of its key fields.
    QStringList keys(const RowGroup& group) const;
};

} // namespace hws

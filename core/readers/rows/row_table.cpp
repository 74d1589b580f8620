#include "core/readers/rows/row_table.h"

#include <cmath>

#ifdef Q_OS_LINUX
#include <sys/mman.h>
#endif

namespace hws {
namespace {

/// Touching a long column's memory for the first time costs a fifth of reading a log, if that goes page by small page.
void preferLargePages([[maybe_unused]] Values& cells)
{
#ifdef MADV_HUGEPAGE
    constexpr size_t page = 4096;
    constexpr size_t fewestBytes = size_t{1} << 20U;
    const size_t bytes = cells.capacity() * sizeof(double);
    const size_t intoPage = reinterpret_cast<std::uintptr_t>(cells.data()) % page;
    if (bytes >= fewestBytes)
        madvise(reinterpret_cast<char*>(cells.data()) - intoPage, bytes + intoPage, MADV_HUGEPAGE);
#endif
}

} // namespace

CellColumn::CellColumn(const Values& cells)
{
    for (const double cell : cells)
        append(cell, cells.size());
}

void CellColumn::padTo(size_t size)
{
    while (m_size < size)
        append(std::numeric_limits<double>::quiet_NaN(), size);
}

CellColumn CellColumn::picked(const std::vector<size_t>& rows) const
{
    CellColumn column;
    for (const size_t row : rows)
        column.append((*this)[row], rows.size());
    return column;
}

Values CellColumn::take()
{
    Values cells = isConstant() ? values() : std::move(m_cells);
    *this = {};
    return cells;
}

void CellColumn::spellOut(double cell, size_t expected)
{
    m_cells.reserve(std::max(expected, m_size + 1));
    preferLargePages(m_cells);
    m_cells.assign(m_size, m_constant);
    m_cells.push_back(cell);
}

RowGroup RowGroup::picked(const std::vector<size_t>& rows) const
{
    RowGroup group{.line = line, .stamps = stamps.picked(rows)};
    for (const CellColumn& column : columns)
        group.columns.push_back(column.picked(rows));
    return group;
}

void RowTable::doubt(Quantity quantity, Warning warning)
{
    const QString reason = warning.message.section(u"; "_s, 0, 0);
    if (quantity == Quantity::Time)
        completeness.doubtBoth(reason);
    else
        completeness.doubtEnergy(reason);
    warnings.push_back(std::move(warning));
}

std::optional<size_t> RowTable::find(QStringView name) const
{
    const auto found = std::ranges::find_if(fields, [&](const Field& field) { return field.is(name); });
    return found == fields.end() ? std::nullopt : std::optional(size_t(found - fields.begin()));
}

std::optional<size_t> RowTable::findFirst(std::initializer_list<QStringView> names) const
{
    for (const QStringView name : names) {
        if (const std::optional<size_t> field = find(name))
            return field;
    }
    return std::nullopt;
}

std::optional<int> RowTable::number(const RowGroup& group, std::initializer_list<QStringView> names) const
{
    for (const QStringView name : names) {
        if (const std::optional<size_t> field = find(name); field && fields[*field].use != Field::Use::Text)
            return numberAtEnd(text(group, *field));
    }
    return std::nullopt;
}

QStringList RowTable::keys(const RowGroup& group) const
{
    QStringList texts;
    for (size_t index = 0; index < fields.size(); ++index) {
        if (fields[index].use == Field::Use::Key)
            texts << text(group, index);
    }
    return texts;
}

} // namespace hws

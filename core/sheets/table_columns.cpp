#include "core/sheets/table_columns.h"

namespace hws {

void dropEmptyColumns(Table& table)
{
    for (qsizetype column = table.columns.size() - 1; column > 0; --column) {
        const bool isEmpty = std::ranges::all_of(table.rows, [&](const Table::Row& row) {
            const QString& text = row.cells[static_cast<size_t>(column)].text;
            return text.isEmpty() || text == dash();
        });
        if (!isEmpty)
            continue;
        table.columns.removeAt(column);
        for (Table::Row& row : table.rows)
            row.cells.erase(row.cells.begin() + column);
    }
}

} // namespace hws

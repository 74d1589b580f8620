#include "core/readers/rows/last_row.h"

#include <algorithm>

namespace hws {

bool isWholeLastRow(const Header& header, const Cells& cells, size_t rowsBefore)
{
    // The first would be measured against itself.
    if (rowsBefore == 0 || cells.size() != header.cellCount)
        return false;
    const size_t last = cells.size() - 1;
    const std::string_view cell = cells[last];
    const Field& field = header.fields[last];
    if (cell.empty() || (!field.suffix.empty() && !cell.ends_with(']')))
        return !cell.empty() && cell.ends_with(field.suffix);
    const auto everyRow = [&](const auto& holds) {
        return std::ranges::all_of(header.sample, [&](const auto& row) { return holds(row[last]); });
    };
    const auto isNoLonger = [&](std::string_view above) { return above.size() <= cell.size(); };
    const std::optional<NumberCell> number = parseNumberCell(cell, header.decimalMark);
    if (!number || field.use != Field::Use::Value)
        return cell.ends_with(']') || everyRow(isNoLonger) ||
               (!number && !everyRow([&](std::string_view above) { return above != cell; }));

    double least = std::numeric_limits<double>::infinity();
    size_t mostDecimals = 0;
    for (const std::vector<std::string>& row : header.sample) {
        if (const std::optional<NumberCell> above = parseNumberCell(row[last], header.decimalMark)) {
            least = std::min(least, above->value);
            mostDecimals = std::max(mostDecimals, above->decimals);
        }
    }
    if (mostDecimals > 0)
        return number->decimals >= mostDecimals;
    // A whole number that has lost a digit is a tenth of itself. That shows only against all the rows above it.
    return rowsBefore <= header.sample.size() && everyRow(isNoLonger) &&
           (number->value > least / 2 || number->value == least);
}

} // namespace hws

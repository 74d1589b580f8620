#pragma once

#include "core/sheets/sheet.h"

namespace hws {

// The numbers behind a box, for a spreadsheet.

/// For each column, the unit that all its values share. Nothing for one of text, or of several units.
std::vector<std::optional<QString>> columnUnits(const Table& table);

/// Tab-separated, for the clipboard: the heading, then these rows in this order. Numbers are plain, with their unit in
/// the heading, and a last column says which rows are incomplete.
QString tableText(const Table& table, const std::vector<size_t>& rows);

/// Of bars, a timeline or a scatter plot: a row for each value.
QByteArray boxCsv(const Box& box);

} // namespace hws

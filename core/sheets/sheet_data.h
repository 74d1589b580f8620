#pragma once

#include "core/sheets/sheet.h"

namespace hws {

// The numbers behind a box, for a spreadsheet.

/// For each column, the unit that all its values share. Nothing for one of text, or of several units.
std::vector<std::optional<QString>> columnUnits(const Table& table);
/// For each column, the unit of its intervals. Nothing for one without.
std::vector<std::optional<QString>> intervalUnits(const Table& table);

/// Tab-separated, for the clipboard: the heading, then these rows in this order. Numbers are plain, with their unit in
/// the heading. An interval gets two columns, and a last one says which rows are incomplete.
QString tableText(const Table& table, const std::vector<size_t>& rows);

/// Of bars, a timeline or a scatter plot: a row for each value.
QByteArray boxCsv(const Box& box);

} // namespace hws

#pragma once

#include "core/readers/rows/cells.h"
#include "core/readers/rows/field.h"
#include "core/readers/rows/stamps.h"

#include <algorithm>

namespace hws {

/// How the rows below a header are laid out.
struct Header {
    char separator = ',';
    char decimalMark = '.';
    /// Nothing tells whether this number, from the first rows, has decimals or grouped thousands.
    QString ambiguousNumber;
    std::vector<Field> fields;
    /// In each row. The fields beyond it have no cells.
    size_t cellCount = 0;
    /// Rows with these numbers of cells are read too, since their power cannot stand in another column.
    std::vector<size_t> otherCellCounts;
    /// Empty cells at the end of a row are padding only up to this number of cells.
    size_t mostPaddedCells = std::numeric_limits<size_t>::max();
    /// The rows have fewer cells than it has names, and the power may as well be in another of them.
    bool mayBeShifted = false;
    /// A wrapper has put a stamp before each row.
    bool hasLeadingStamps = false;
    /// Nothing where the rows have no time of their own.
    std::optional<Stamp> firstStamp;
    /// Where the times are bare numbers.
    std::optional<double> microsPerTimeUnit;
    /// Its line within the text, from 1; 0 for a log without one.
    qint64 line = 0;
    /// The first rows, each with cellCount cells.
    std::vector<std::vector<std::string>> sample;
    /// How many other lines were looked at, and how many of those stand between two rows.
    size_t linesThatDoNotFit = 0;
    size_t linesBetweenRows = 0;

    bool takesCellCount(size_t count) const
    {
        return count == cellCount || std::ranges::find(otherCellCounts, count) != otherCellCounts.end();
    }
    std::optional<size_t> find(Field::Use use) const;
    /// The same for all logs that were written the same way.
    QString signature() const;
};

/// What the shared reader must know of a tool's layout.
struct RowLayout {
    /// Given in lower case. Null for a log whose header is whatever stands above its rows.
    bool (*isHeader)(std::string_view line) = nullptr;
    /// Marks the fields that are keys or text. The time is found already.
    void (*assignUses)(Header& header) = nullptr;
    /// Recognises a row of a log that was written without its header.
    bool (*isBareRow)(std::string_view line) = nullptr;
    /// For a log whose every line names its values, and that has no header. False for any other line.
    bool (*splitLabelled)(std::string_view line, std::vector<std::string>& names, Cells& cells) = nullptr;
    /// Where the header has no other separator.
    char separator = ',';
    /// A further name, which the header lacks, for the second cell of each row.
    const char* secondName = nullptr;
    /// Rows leave out the cells at their end for which they have no value.
    bool hasShortRows = false;
    bool hasEmptyKeys = false;
    /// The header repeats, so a log that was cut at its top begins with rows.
    bool hasRowsAboveHeader = false;
    /// The stamp of a line that names its values, where it does not stand first.
    std::string_view (*stampOfLabelled)(std::string_view line) = nullptr;
};

/// `text` begins with the header.
Header readHeader(std::string_view text, const RowLayout& layout, const LogOptions& options);

/// For a log without a header. `text` begins with the first row.
Header headerOfBareRows(std::string_view text, const RowLayout& layout, const LogOptions& options);

/// The first line of the text that is not blank or a comment is a row under that header, or its row of units.
bool beginsWithRow(std::string_view text, const Header& header);

/// A number or a stamp.
bool isDatum(std::string_view cell);
/// Nothing but blanks, separators and quotes.
bool holdsNothing(std::string_view line);

/// The names in a header line, with any stamp and comment mark before them taken off.
std::string_view headerNames(std::string_view line);

} // namespace hws

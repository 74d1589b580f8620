#pragma once

#include "core/model/log_options.h"
#include "core/readers/rows/cells.h"
#include "core/readers/rows/stamps.h"

namespace hws {

/// One column of a log.
struct Field {
    enum class Use {
        /// Numbers, or states where no cell is a number.
        Value,
        /// Text, whatever it looks like.
        Text,
        /// Tells devices apart.
        Key,
        Time,
        /// Beside a Time that has none.
        Date,
        Skipped,
    };

    /// As written: "power.draw [W]".
    QString heading;
    /// Without a unit in brackets: "power.draw".
    QString name;
    /// From the heading, a row of units, or the cells.
    QString unit;
    Use use = Use::Value;
    /// What follows the digits in its cells.
    std::string suffix;
    /// Most of its first cells are numbers.
    bool holdsNumbers = false;

    static Field named(const QString& heading);
    /// Whatever the letter case.
    bool is(QStringView other) const { return name.compare(other, Qt::CaseInsensitive) == 0; }
};

/// How the rows below a header are laid out.
struct Header {
    char separator = ',';
    char decimalMark = '.';
    /// Nothing tells whether this number, from the first rows, has decimals or grouped thousands.
    QString ambiguousNumber;
    std::vector<Field> fields;
    /// In each row. The fields beyond it have no cells.
    size_t cellCount = 0;
    /// A wrapper has put a stamp before each row.
    bool hasLeadingStamps = false;
    /// Nothing where the rows have no time of their own.
    std::optional<Stamp> firstStamp;
    /// Where the times are bare numbers.
    std::optional<double> microsPerTimeUnit;
    /// Its line within the text, from 1; 0 for a log without one.
    qint64 line = 0;
    /// The first rows, each with cellCount cells; and how many other lines stand among them.
    std::vector<std::vector<std::string>> sample;
    size_t linesThatDoNotFit = 0;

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
};

/// Nothing unless the text begins a log of that layout, after whatever preamble.
std::optional<Header> findHeader(std::string_view text, const RowLayout& layout, const LogOptions& options);

/// `text` begins with the header.
Header readHeader(std::string_view text, const RowLayout& layout, const LogOptions& options);

/// The names in a header line, with any stamp and comment mark before them taken off.
std::string_view headerNames(std::string_view line);

/// An option's "NAME[:UNIT]" or a column's number, resolved.
struct NamedField {
    size_t index = 0;
    /// Empty where the option gives none.
    QString unit;
};

std::optional<NamedField> findNamedField(const std::vector<Field>& fields, const QString& option);

/// The field's own, or else one that stands among the words of its name, as in "power_mw".
QString unitOfField(const Field& field);

std::optional<int> numberAtEnd(const QString& text);

/// The words of a name in lower case: "gpu0", "power" and "w" for "GPU0_Power [W]".
QStringList wordsOf(const QString& name);

} // namespace hws

#pragma once

#include "core/readers/rows/header.h"
#include "core/readers/rows/words.h"

#include <memory>

namespace hws {

/// Turns the lines under one header into cells. Each thread has its own.
class RowParser
{
public:
    enum class Result {
        Row,
        Nothing,
        /// A stamp with no row after it.
        LoneStamp,
        /// Anything else: a header, a message, a damaged row.
        OtherLine,
    };

    RowParser(std::shared_ptr<const Header> header, const RowLayout& layout, Words& words);

    const std::shared_ptr<const Header>& header() const { return m_header; }
    /// Of a parsed row: its stamp in microseconds or NaN, and then a cell for each field.
    size_t width() const { return m_header->fields.size() + 1; }

    /// `line` has no line break, and must stay where it is until forgetLines().
    Result parse(std::string_view line, double* row);
    /// The same for a line that is split already.
    Result parse(const Cells& cells, std::optional<Stamp> leadingStamp, double* row);
    void forgetLines();

    /// Why the last line was no row.
    QString fault() const;
    /// The last line was no row, but was meant as one.
    bool wasDamagedRow() const;
    /// Those of the last line.
    const Cells& cells() const { return m_cells; }
    std::optional<double> time() const { return m_time; }

private:
    enum class Fault { CellCount, Key, Time, Text };

    struct TextHash {
        using is_transparent = void; // NOLINT(readability-identifier-naming)
        size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
    };

    /// Most cells repeat the one above them, or one of a few words.
    struct Memory {
        std::string_view lastCell;
        double lastValue = 0;
        std::unordered_map<std::string, double, TextHash, std::equal_to<>> spellings;
    };

    /// Readings take few values, so a cell of up to eight bytes has usually been seen before.
    struct ShortCell {
        std::uint64_t bytes = 0;
        /// Never 0.
        size_t fieldAndSize = 0;
        double value = 0;
    };

    double valueOf(std::string_view cell, size_t field);
    double convert(std::string_view cell, const Field& field, Memory& memory);
    std::optional<double> timeOf(const Cells& cells);
    Result refuse(Fault fault, std::string_view cell = {});

    std::shared_ptr<const Header> m_header;
    const RowLayout& m_layout;
    Words& m_words;
    std::optional<size_t> m_timeField;
    std::optional<size_t> m_dateField;
    StampParser m_stamps;
    std::vector<Memory> m_memories;
    std::vector<ShortCell> m_shortCells;
    Cells m_cells;
    std::optional<double> m_time;
    Fault m_fault = Fault::Text;
    std::string_view m_cellAtFault;
};

} // namespace hws

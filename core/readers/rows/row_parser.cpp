#include "core/readers/rows/row_parser.h"

#include "core/readers/text_scan.h"
#include "core/readers/units.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <cstring>

namespace hws {
namespace {

constexpr double emptyCell = std::numeric_limits<double>::quiet_NaN();

constexpr unsigned shortCellBits = 11;

/// All of one to eight bytes, in loads that may overlap.
std::uint64_t packedBytes(std::string_view cell)
{
    const auto byteAt = [&](size_t index) { return std::uint64_t{static_cast<unsigned char>(cell[index])}; };
    if (cell.size() < 4)
        return byteAt(0) | byteAt(cell.size() / 2) << 8U | byteAt(cell.size() - 1) << 16U;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::memcpy(&first, cell.data(), sizeof first);
    std::memcpy(&last, cell.data() + cell.size() - sizeof last, sizeof last);
    return first | std::uint64_t{last} << 32U;
}

/// Digits, and then exactly what the column's other cells have.
std::optional<double> usualNumber(std::string_view cell, std::string_view suffix, char decimalMark)
{
    double value = 0;
    const char* end = cell.data() + cell.size();
    const auto [stop, error] =
        fast_float::from_chars_advanced(std::to_address(cell.begin()), end, value,
                                        fast_float::parse_options(fast_float::chars_format::general, decimalMark));
    return error == std::errc() && std::isfinite(value) && std::string_view(stop, size_t(end - stop)) == suffix
               ? std::optional(value)
               : std::nullopt;
}

/// pandas writes the index 1 as "1.0".
std::string plainIndex(std::string_view cell)
{
    const double number = scan::contains(cell, ".") ? scan::number<double>(cell).value_or(-1) : -1;
    return number >= 0 && number < 1e6 && number == std::floor(number) ? std::to_string(int(number))
                                                                       : std::string(cell);
}

/// In the field's unit.
std::optional<double> unusualNumber(std::string_view cell, const Field& field, char decimalMark)
{
    const std::optional<NumberCell> number = parseNumberCell(cell, decimalMark);
    if (!number || number->suffix.empty())
        return number ? std::optional(number->value) : std::nullopt;
    const std::optional<UnitScale> scale = scaleBetween(scan::toText(scan::trimmed(number->suffix)), field.unit);
    return scale && std::isfinite((*scale)(number->value)) ? std::optional((*scale)(number->value)) : std::nullopt;
}

} // namespace

RowParser::RowParser(std::shared_ptr<const Header> header, const RowLayout& layout, Words& words)
    : m_header(std::move(header))
    , m_layout(layout)
    , m_words(words)
    , m_timeField(m_header->find(Field::Use::Time))
    , m_dateField(m_header->find(Field::Use::Date))
    , m_memories(m_header->fields.size())
    , m_shortCells(size_t{1} << shortCellBits)
{
}

RowParser::Result RowParser::parse(std::string_view line, double* row)
{
    if (line.starts_with('#'))
        return refuse(Fault::Text, line);
    const std::optional<Stamp> stamp = m_header->hasLeadingStamps ? takeLeadingStamp(line) : std::nullopt;
    splitCells(line, m_header->separator, m_cells);
    while (m_cells.size() > m_header->cellCount && m_cells.back().empty())
        m_cells.pop_back();
    return parse(m_cells, stamp, row);
}

RowParser::Result RowParser::parse(const Cells& cells, std::optional<Stamp> leadingStamp, double* row)
{
    const Header& header = *m_header;
    size_t filled = 0;
    size_t numberFields = 0;
    size_t strays = 0;
    bool lacksKey = false;
    const bool fits = cells.size() == header.cellCount || (m_layout.hasShortRows && cells.size() < header.cellCount);
    for (size_t index = 0; index < header.fields.size(); ++index) {
        const Field& field = header.fields[index];
        double& value = row[index + 1];
        value = emptyCell;
        if (index >= cells.size() || cells[index].empty()) {
            lacksKey |= field.use == Field::Use::Key && !m_layout.hasEmptyKeys;
            continue;
        }
        if (field.use == Field::Use::Time || field.use == Field::Use::Date)
            continue;
        ++filled;
        if (!fits || field.use == Field::Use::Skipped)
            continue;
        value = valueOf(cells[index], index);
        lacksKey |=
            field.use == Field::Use::Key && field.holdsNumbers && Words::isMissing(value) && !m_layout.hasEmptyKeys;
        if (field.holdsNumbers && field.use == Field::Use::Value) {
            ++numberFields;
            strays += std::isnan(value) && !Words::isMissing(value) ? 1 : 0;
        }
    }
    if (leadingStamp && leadingStamp->kind != header.firstStamp->kind)
        leadingStamp.reset();
    const std::optional<double> time = m_timeField    ? timeOf(cells)
                                       : leadingStamp ? std::optional(leadingStamp->micros)
                                                      : std::nullopt;
    if (filled == 0 && (!time || !fits || lacksKey)) {
        const bool hasOtherText =
            !time && std::ranges::any_of(cells, [](std::string_view cell) { return !cell.empty(); });
        return hasOtherText ? refuse(Fault::Text, cells.front()) : Result::Nothing;
    }
    if (!fits || lacksKey)
        return refuse(fits ? Fault::Key : Fault::CellCount);
    if (header.firstStamp && !time)
        return refuse(Fault::Time, cells[std::min(m_timeField.value_or(0), cells.size() - 1)]);
    // With a good time, it is a row whose readings failed.
    if (!time && strays * 2 > numberFields)
        return refuse(Fault::Text, cells.front());
    row[0] = time.value_or(emptyCell);
    return Result::Row;
}

void RowParser::forgetLines()
{
    for (Memory& memory : m_memories)
        memory.lastCell = {};
}

QString RowParser::fault() const
{
    constexpr qsizetype longestQuote = 40;
    const QString quoted = scan::toText(m_cellAtFault).left(longestQuote);
    if (m_fault == Fault::Time)
        return u"\"%1\" is no time like the others"_s.arg(quoted);
    if (m_fault == Fault::Text)
        return u"\"%1\" is no row of numbers"_s.arg(quoted);
    if (m_fault == Fault::Key)
        return u"it does not say whose it is"_s;
    return u"it has %1 where the rows have %2"_s.arg(countText(std::ssize(m_cells), u"cell"_s),
                                                     QString::number(m_header->cellCount));
}

inline double RowParser::valueOf(std::string_view cell, size_t field)
{
    constexpr std::uint64_t goldenRatio = 0x9E37'79B9'7F4A'7C15;
    if (cell.size() > sizeof(std::uint64_t))
        return convert(cell, m_header->fields[field], m_memories[field]);
    const std::uint64_t bytes = packedBytes(cell);
    const size_t fieldAndSize = field * 16 + cell.size();
    ShortCell& known = m_shortCells[((bytes ^ fieldAndSize << 20U) * goldenRatio) >> (64 - shortCellBits)];
    if (known.bytes != bytes || known.fieldAndSize != fieldAndSize)
        known = {bytes, fieldAndSize, convert(cell, m_header->fields[field], m_memories[field])};
    return known.value;
}

double RowParser::convert(std::string_view cell, const Field& field, Memory& memory)
{
    constexpr size_t mostRemembered = 4096;
    if (cell == memory.lastCell)
        return memory.lastValue;
    memory.lastCell = cell;
    const bool mayBeNumber = field.use == Field::Use::Value;
    if (const std::optional<double> number =
            mayBeNumber ? usualNumber(cell, field.suffix, m_header->decimalMark) : std::nullopt)
        return memory.lastValue = *number;
    if (const auto known = memory.spellings.find(cell); known != memory.spellings.end())
        return memory.lastValue = known->second;
    const std::optional<double> number = mayBeNumber ? unusualNumber(cell, field, m_header->decimalMark) : std::nullopt;
    memory.lastValue = number ? *number
                              : m_words.codeOf(field.use == Field::Use::Key && field.holdsNumbers ? plainIndex(cell)
                                                                                                  : std::string(cell));
    if (memory.spellings.size() < mostRemembered)
        memory.spellings.emplace(cell, memory.lastValue);
    return memory.lastValue;
}

std::optional<double> RowParser::timeOf(const Cells& cells)
{
    // Some 280 years, within which a double holds every microsecond.
    constexpr double latest = 9e15;
    if (std::max(*m_timeField, m_dateField.value_or(0)) >= cells.size())
        return std::nullopt;
    const std::string_view cell = cells[*m_timeField];
    const Field& field = m_header->fields[*m_timeField];
    if (m_header->microsPerTimeUnit) {
        std::optional<double> number = usualNumber(cell, field.suffix, m_header->decimalMark);
        number = number ? number : unusualNumber(cell, field, m_header->decimalMark);
        const double micros = std::round(number.value_or(emptyCell) * *m_header->microsPerTimeUnit);
        const bool isLikeTheOthers = m_header->firstStamp->kind != Stamp::Kind::Utc || unixTimeScale(micros) == 1;
        return std::abs(micros) < latest && isLikeTheOthers ? std::optional(micros) : std::nullopt;
    }
    const std::optional<Stamp> stamp =
        m_dateField ? m_stamps.parse(std::string(cells[*m_dateField]).append(1, ' ').append(cell))
                    : m_stamps.parse(cell);
    return stamp && stamp->kind == m_header->firstStamp->kind ? std::optional(stamp->micros) : std::nullopt;
}

RowParser::Result RowParser::refuse(Fault fault, std::string_view cell)
{
    m_fault = fault;
    m_cellAtFault = cell;
    return Result::OtherLine;
}

} // namespace hws

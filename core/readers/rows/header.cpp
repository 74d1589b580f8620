#include "core/readers/rows/header.h"

#include "core/readers/rows/cell_counts.h"
#include "core/readers/rows/lost_rows.h"
#include "core/readers/rows/time_field.h"
#include "core/readers/text_scan.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <map>
#include <span>

namespace hws {
namespace {

/// Of the text below a header, this much decides how it is read.
constexpr size_t sampledBytes = size_t{64} << 10U;

bool hasDigit(std::string_view text)
{
    return std::ranges::any_of(text, scan::isDigit);
}

/// The whole lines that may be rows: no comments, errors, repeated headers or lone dates.
std::vector<std::string_view> linesToSample(std::string_view text, std::string_view names)
{
    // A line that only ever repeats is a program's output, and no header.
    constexpr int mostRepeatsInARow = 100;
    int repeats = 0;
    std::vector<std::string_view> lines;
    for (const size_t size = text.size(); !text.empty() && (size - text.size() < sampledBytes || lines.size() < 3);) {
        const std::string_view whole = scan::takeLine(text);
        std::string_view line = whole;
        const bool isCut = !whole.ends_with('\n') && !lines.empty();
        takeLeadingStamp(line);
        const bool isRepeat = scan::contains(whole, names) && headerNames(whole) == names;
        repeats = isRepeat && !names.empty() ? repeats + 1 : 0;
        if (repeats > mostRepeatsInARow)
            break;
        const bool isError = scan::isLetter(whole.front()) && std::ranges::count(whole, ',') < 2 && isErrorLine(whole);
        if (!isCut && !holdsNothing(line) && !scan::trimmed(line).starts_with('#') && !isRepeat && !isError)
            lines.push_back(whole.substr(0, whole.find_last_not_of("\r\n") + 1));
    }
    return lines;
}

/// Empty cells beyond the last name are a spreadsheet's padding, or a separator that ends the line.
void splitRow(std::string_view line, const Header& header, Cells& cells)
{
    splitCells(line, header.separator, cells);
    while (cells.size() > header.fields.size() && cells.back().empty())
        cells.pop_back();
}

/// Rows that begin with a stamp and have a cell too many may have that cell anywhere, if the stamp has a name.
bool mayNameLeadingStamp(const Header& header, const std::vector<std::string_view>& lines, const RowLayout& layout)
{
    static const QRegularExpression otherName(u"index|gpu|cpu|device|card|^id$|host|node|name|temp|util"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    if (header.fields.empty())
        return false;
    // Python's logging writes a comma before the milliseconds, which no other number has a leading zero like.
    Cells cells;
    for (const std::string_view line : lines) {
        splitRow(line, header, cells);
        if (cells.size() > 1 && cells[1].size() == 3 && cells[1][0] == '0' && scan::number<int>(cells[1]))
            return false;
    }
    const Field& first = header.fields.front();
    return isNamedAsTime(first) || (!layout.isHeader && !isKnownUnit(unitOfField(first)) && !isAboutPower(first) &&
                                    !first.name.contains(otherName));
}

/// A stamp before the cells is a wrapper's. Where it has blanks in a log of blanks, it is the first field itself.
void detectLeadingStamps(Header& header, const std::vector<std::string_view>& lines, bool mayBeNamed)
{
    constexpr size_t linesToAsk = 9;
    int asExtra = 0;
    int asFirstField = 0;
    int against = 0;
    Cells cells;
    for (std::string_view line : std::span(lines).first(std::min(lines.size(), linesToAsk))) {
        splitRow(line, header, cells);
        const size_t asWritten = cells.size();
        const bool isCell = !cells.empty() && parseStampOrUnixTime(cells.front());
        // A separator at the end of the row would make up for the stamp that is taken off.
        const bool fitsAsWritten = isCell && asWritten == header.fields.size() && header.separator != blankSeparator;
        const std::optional<Stamp> stamp = takeLeadingStamp(line);
        splitRow(line, header, cells);
        const bool isNamed = mayBeNamed && (isCell || header.separator == blankSeparator) && !cells.empty() &&
                             !parseStampOrUnixTime(cells.front());
        if (stamp && !fitsAsWritten && !isNamed && cells.size() == header.fields.size()) {
            ++asExtra;
        } else if (stamp && cells.size() + 1 == header.fields.size() && asWritten != header.fields.size()) {
            ++asFirstField;
        } else {
            ++against;
            continue;
        }
        header.firstStamp = header.firstStamp.value_or(*stamp);
    }
    header.hasLeadingStamps = std::max(asExtra, asFirstField) > against;
    if (!header.hasLeadingStamps)
        header.firstStamp.reset();
    else if (asFirstField > asExtra)
        header.fields.erase(header.fields.begin());
}

void sampleRows(Header& header, const std::vector<std::string_view>& lines, const RowLayout& layout,
                const LogOptions& options)
{
    // One for each line; empty where that holds no data.
    std::vector<Cells> rows;
    for (std::string_view line : lines) {
        if (header.hasLeadingStamps)
            takeLeadingStamp(line);
        Cells& row = rows.emplace_back();
        splitCells(line, header.separator, row);
        if (!std::ranges::any_of(row, isDatum) && !std::ranges::all_of(row, isMissingMark))
            row.clear();
        else if (layout.hasShortRows && row.size() < header.fields.size())
            row.resize(header.fields.size());
    }
    chooseCellCounts(header, rows, options);
    size_t sinceRow = 0;
    for (Cells& row : rows) {
        if (row.empty() || !header.takesCellCount(row.size())) {
            ++sinceRow;
            continue;
        }
        header.linesBetweenRows += header.sample.empty() ? 0 : sinceRow;
        sinceRow = 0;
        row.resize(header.cellCount);
        header.sample.emplace_back(row.begin(), row.end());
    }
    header.linesThatDoNotFit = lines.size() - header.sample.size();
}

/// Learns from the first rows which fields hold numbers, and how those are written.
void studyNumbers(Header& header)
{
    std::map<char, size_t> marks;
    for (size_t index = 0; index < std::min(header.cellCount, header.fields.size()); ++index) {
        Field& field = header.fields[index];
        std::map<std::string_view, size_t> suffixes;
        qint64 lead = 0;
        for (const std::vector<std::string>& row : header.sample) {
            const std::optional<NumberCell> number = parseNumberCell(row[index], '.');
            if (!number) {
                lead -= isMissingMark(row[index]) ? 0 : 1;
                continue;
            }
            ++lead;
            ++suffixes[number->suffix];
            ++marks[number->decimalMark];
            if (number->readsTwoWays && scan::contains(row[index], ","))
                header.ambiguousNumber = scan::toText(row[index]);
        }
        field.holdsNumbers = lead > 0;
        if (!field.holdsNumbers)
            continue;
        field.suffix = std::ranges::max_element(suffixes, {}, [](const auto& each) { return each.second; })->first;
        if (!field.suffix.empty())
            field.unit = scan::toText(field.suffix).trimmed();
    }
    header.decimalMark = marks[','] > marks['.'] ? ',' : '.';
    if (marks[','] + marks['.'] > 0)
        header.ambiguousNumber.clear();
}

/// A second line of the header, as dmon and some meters write. Returns whether the line is one.
bool readUnitRow(Header& header, std::string_view line)
{
    Cells cells;
    splitRow(headerNames(line), header, cells);
    const auto bare = [](std::string_view cell) {
        return scan::toText(cell).remove(QRegularExpression(uR"([\[\]()])"_s));
    };
    if (cells.size() != header.fields.size() || std::ranges::any_of(cells, hasDigit) ||
        std::ranges::none_of(cells, [&](std::string_view cell) { return isKnownUnit(bare(cell)); }))
        return false;
    for (size_t index = 0; index < cells.size(); ++index) {
        if (header.fields[index].unit.isEmpty() && !isMissingMark(bare(cells[index]).toStdString()))
            header.fields[index].unit = bare(cells[index]);
    }
    return true;
}

void finishHeader(Header& header, const std::vector<std::string_view>& lines, const RowLayout& layout,
                  const LogOptions& options)
{
    sampleRows(header, lines, layout, options);
    studyNumbers(header);
    chooseTimeFields(header, options);
    if (layout.assignUses)
        layout.assignUses(header);
    if (const std::optional<NamedField> device = findNamedField(header.fields, options.deviceColumn)) {
        for (Field& field : header.fields)
            field.use = field.use == Field::Use::Key ? Field::Use::Text : field.use;
        header.fields[device->index].use = Field::Use::Key;
    }
}

} // namespace

std::optional<size_t> Header::find(Field::Use use) const
{
    const auto found = std::ranges::find(fields, use, &Field::use);
    return found == fields.end() ? std::nullopt : std::optional(size_t(found - fields.begin()));
}

QString Header::signature() const
{
    QStringList headings;
    for (const Field& field : fields)
        headings << field.heading + QString::fromStdString(field.suffix);
    return headings.join(u'\n');
}

std::string_view headerNames(std::string_view line)
{
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    takeLeadingStamp(line);
    return line.substr(std::min(line.find_first_not_of("# "), line.size()));
}

Header readHeader(std::string_view text, const RowLayout& layout, const LogOptions& options)
{
    std::string_view headerLine = scan::takeLine(text);
    const std::string_view names = headerNames(headerLine);
    Header header{.separator = separatorOf(names) != 0 ? separatorOf(names) : layout.separator};
    Cells cells;
    splitCells(names, header.separator, cells);
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    if (layout.secondName && !cells.empty())
        cells.insert(cells.begin() + 1, layout.secondName);
    for (const std::string_view cell : cells)
        header.fields.push_back(
            Field::named(cell.empty() ? u"column %1"_s.arg(header.fields.size() + 1) : cellText(cell)));
    if (std::string_view rest = text; readUnitRow(header, scan::takeLine(rest)))
        text = rest;
    const std::vector<std::string_view> lines = linesToSample(text, names);
    detectLeadingStamps(header, lines, !takeLeadingStamp(headerLine) && mayNameLeadingStamp(header, lines, layout));
    finishHeader(header, lines, layout, options);
    return header;
}

Header headerOfBareRows(std::string_view text, const RowLayout& layout, const LogOptions& options)
{
    const std::string_view first = scan::lineContent(std::string_view(text).substr(0, text.find('\n')));
    Header header{.separator = separatorOf(first) != 0 ? separatorOf(first) : layout.separator};
    Cells cells;
    splitCells(first, header.separator, cells);
    for (size_t index = 0; index < cells.size(); ++index)
        header.fields.push_back(Field::named(u"column %1"_s.arg(index + 1)));
    finishHeader(header, linesToSample(text, {}), layout, options);
    return header;
}

bool beginsWithRow(std::string_view text, const Header& header)
{
    const std::vector<std::string_view> lines = linesToSample(text.substr(0, sampledBytes / 8), {});
    if (lines.empty())
        return true;
    std::string_view first = lines.front();
    Cells cells;
    splitRow(first, header, cells);
    Header copy{.separator = header.separator, .fields = header.fields};
    return std::ranges::any_of(cells, isDatum) || readUnitRow(copy, first) ||
           (header.hasLeadingStamps && takeLeadingStamp(first));
}

bool isDatum(std::string_view cell)
{
    return parseNumberCell(cell, '.') || parseStamp(cell);
}

bool holdsNothing(std::string_view line)
{
    return line.find_first_not_of(" \t\r\n,;|\"") == std::string_view::npos;
}

} // namespace hws

#include "core/readers/rows/header.h"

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

bool isDatum(std::string_view cell)
{
    return parseNumberCell(cell, '.') || parseStamp(cell);
}

bool holdsNothing(std::string_view line)
{
    return line.find_first_not_of(" \t\r\n,;|\"") == std::string_view::npos;
}

/// The whole lines that may be rows: no comments, repeated headers or lone dates.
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
        const bool isRepeat = headerNames(whole) == names;
        repeats = isRepeat && !names.empty() ? repeats + 1 : 0;
        if (repeats > mostRepeatsInARow)
            break;
        if (!isCut && !holdsNothing(line) && !scan::trimmed(line).starts_with('#') && !isRepeat)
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

/// A stamp before the cells is a wrapper's. Where it has blanks in a log of blanks, it is the first field itself.
void detectLeadingStamps(Header& header, const std::vector<std::string_view>& lines)
{
    constexpr size_t linesToAsk = 9;
    int asExtra = 0;
    int asFirstField = 0;
    int against = 0;
    Cells cells;
    for (std::string_view line : std::span(lines).first(std::min(lines.size(), linesToAsk))) {
        splitRow(line, header, cells);
        const size_t asWritten = cells.size();
        // A separator at the end of the row would make up for the stamp that is taken off.
        const bool fitsAsWritten = asWritten == header.fields.size() && !cells.empty() &&
                                   parseStampOrUnixTime(cells.front()) && header.separator != blankSeparator;
        const std::optional<Stamp> stamp = takeLeadingStamp(line);
        splitRow(line, header, cells);
        const bool isExtra = stamp && !fitsAsWritten && cells.size() == header.fields.size();
        const bool isFirstField =
            stamp && cells.size() + 1 == header.fields.size() && asWritten != header.fields.size();
        if ((isExtra || isFirstField) && !header.firstStamp)
            header.firstStamp = stamp;
        ++(isExtra ? asExtra : isFirstField ? asFirstField : against);
    }
    header.hasLeadingStamps = std::max(asExtra, asFirstField) > against;
    if (!header.hasLeadingStamps)
        header.firstStamp.reset();
    else if (asFirstField > asExtra)
        header.fields.erase(header.fields.begin());
}

void sampleRows(Header& header, const std::vector<std::string_view>& lines, bool hasShortRows)
{
    std::vector<Cells> rows;
    std::map<size_t, size_t> rowsByCount;
    for (std::string_view line : lines) {
        if (header.hasLeadingStamps)
            takeLeadingStamp(line);
        splitRow(line, header, rows.emplace_back());
        if (!std::ranges::any_of(rows.back(), isDatum) && !std::ranges::all_of(rows.back(), isMissingMark)) {
            rows.pop_back();
            continue;
        }
        if (hasShortRows && rows.back().size() < header.fields.size())
            rows.back().resize(header.fields.size());
        ++rowsByCount[rows.back().size()];
    }
    header.cellCount = header.fields.size();
    for (const auto& [count, number] : rowsByCount) {
        const auto chosen = rowsByCount.find(header.cellCount);
        if (chosen == rowsByCount.end() || number > chosen->second)
            header.cellCount = count;
    }
    for (const Cells& row : rows) {
        if (row.size() == header.cellCount)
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
            lead += number ? 1 : isMissingMark(row[index]) ? 0 : -1;
            if (!number)
                continue;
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
            field.unit = scan::toText(scan::trimmed(field.suffix));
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
    sampleRows(header, lines, layout.hasShortRows);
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

/// `text` begins with the first row.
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

/// Of a table that no tool's name vouches for.
bool fitsItsRows(const Header& header)
{
    const auto holdsValues = [](const Field& field) { return field.use == Field::Use::Value && field.holdsNumbers; };
    const bool isSeparated = header.separator != blankSeparator;
    return header.sample.size() > header.linesThatDoNotFit && header.cellCount <= header.fields.size() + 2 &&
           (header.cellCount == header.fields.size() ||
            (isSeparated && header.firstStamp && header.cellCount * 2 > header.fields.size())) &&
           (header.firstStamp
                ? std::ranges::any_of(header.fields, holdsValues)
                : isSeparated && header.sample.size() > 1 && std::ranges::any_of(header.fields, holdsValues));
}

/// The first line above the rows that names them, preferably with a time among the names.
std::optional<Header> findTableHeader(std::string_view text, const RowLayout& layout, const LogOptions& options)
{
    constexpr qint64 longestTitle = 60;
    std::optional<Header> withoutTime;
    Cells cells;
    for (qint64 line = 1; line <= longestTitle && !text.empty(); ++line) {
        const std::string_view from = text;
        const std::string_view whole = scan::takeLine(text);
        std::string_view content = scan::lineContent(whole);
        const bool isStamped = takeLeadingStamp(content).has_value();
        splitCells(content, separatorOf(content) != 0 ? separatorOf(content) : layout.separator, cells);
        const auto data = size_t(std::ranges::count_if(cells, isDatum));
        if (holdsNothing(content) || (data > 0 && content.starts_with('#')))
            continue;
        if (isStamped ? data > 0 : isDatum(cells.front())) {
            Header bare = headerOfBareRows(from, layout, options);
            if (!withoutTime && isStamped && data * 2 >= cells.size() && bare.firstStamp && fitsItsRows(bare))
                return bare;
            continue;
        }
        Header header = readHeader(from, layout, options);
        header.line = line;
        // A title with as many parts as the header would take the header for a row that does not fit.
        const std::vector<std::string_view> below = linesToSample(text.substr(0, sampledBytes / 8), {});
        const bool leadsRows = below.empty() || [&] {
            std::string_view first = below.front();
            splitRow(first, header, cells);
            Header copy{.separator = header.separator, .fields = header.fields};
            return std::ranges::any_of(cells, isDatum) || readUnitRow(copy, first) ||
                   (header.hasLeadingStamps && takeLeadingStamp(first));
        }();
        if (!leadsRows || !fitsItsRows(header))
            continue;
        if (header.firstStamp)
            return header;
        if (!withoutTime)
            withoutTime = std::move(header);
    }
    return withoutTime;
}

} // namespace

Field Field::named(const QString& heading)
{
    static const QRegularExpression unitAtEnd(uR"(^(.*\S)\s*(?:\[([^\[\]]*)\]|\(([^()]*)\))$)"_s);
    const QRegularExpressionMatch match = unitAtEnd.match(heading);
    const QString unit = (match.captured(2) + match.captured(3)).trimmed();
    const bool isUnit = match.hasMatch() && (isKnownUnit(unit) || !unit.contains(u' '));
    return {heading, isUnit ? match.captured(1) : heading, isUnit ? unit : QString()};
}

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
    const std::string_view names = headerNames(scan::takeLine(text));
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
    detectLeadingStamps(header, lines);
    finishHeader(header, lines, layout, options);
    return header;
}

std::optional<Header> findHeader(std::string_view text, const RowLayout& layout, const LogOptions& options)
{
    constexpr size_t longestPreamble = size_t{1} << 20U;
    text = text.substr(0, longestPreamble);
    if (!layout.isHeader && !layout.splitLabelled)
        return findTableHeader(text, layout, options);

    const QByteArray lowerCase = QByteArray(text.data(), qsizetype(text.size())).toLower();
    std::string_view lowerLines = scan::viewOf(lowerCase);
    std::optional<std::string_view> bareRows;
    std::vector<std::string> names;
    Cells cells;
    for (qint64 line = 1; !text.empty(); ++line) {
        const std::string_view from = text;
        std::string_view content = scan::lineContent(scan::takeLine(text));
        if (const std::string_view lower = scan::lineContent(scan::takeLine(lowerLines));
            layout.isHeader && layout.isHeader(lower)) {
            Header header = readHeader(from, layout, options);
            header.line = line;
            return header;
        }
        if (!bareRows && layout.isBareRow && layout.isBareRow(content))
            bareRows = from;
        if (layout.splitLabelled && layout.splitLabelled(content, names, cells)) {
            const std::optional<Stamp> stamp = takeLeadingStamp(content);
            return Header{.hasLeadingStamps = stamp.has_value(), .firstStamp = stamp};
        }
    }
    std::optional<Header> bare = bareRows ? std::optional(headerOfBareRows(*bareRows, layout, options)) : std::nullopt;
    return bare && bare->sample.size() > bare->linesThatDoNotFit ? bare : std::nullopt;
}

std::optional<NamedField> findNamedField(const std::vector<Field>& fields, const QString& option)
{
    const auto indexOf = [&](const QString& name) -> std::optional<size_t> {
        for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
            for (size_t index = 0; index < fields.size(); ++index) {
                if (name.compare(fields[index].heading, sensitivity) == 0 ||
                    name.compare(fields[index].name, sensitivity) == 0)
                    return index;
            }
        }
        const size_t number = name.toUInt();
        return number >= 1 && number <= fields.size() ? std::optional(number - 1) : std::nullopt;
    };
    if (option.isEmpty())
        return std::nullopt;
    if (const std::optional<size_t> index = indexOf(option.trimmed()))
        return NamedField{*index};
    const std::optional<size_t> index =
        option.contains(u':') ? indexOf(option.section(u':', 0, -2).trimmed()) : std::nullopt;
    return index ? std::optional(NamedField{*index, option.section(u':', -1).trimmed()}) : std::nullopt;
}

QString unitOfField(const Field& field)
{
    static const QStringList wordsBeforeOtherLetters{u"per"_s, u"disk"_s, u"io"_s, u"image"_s};
    static const QRegularExpression quantityOfLetter(u"temp|volt|current|time"_s,
                                                     QRegularExpression::CaseInsensitiveOption);
    const QStringList words = wordsOf(field.name);
    if (!field.unit.isEmpty() ||
        std::ranges::any_of(words, [](const QString& word) { return wordsBeforeOtherLetters.contains(word); }))
        return field.unit;
    for (qsizetype index = words.size() - 1; index >= 0; --index) {
        const QString symbol = unitSymbol(words[index]);
        const bool isLetter = words[index].size() == 1 && symbol != u"%";
        // "phase_a" and "node_c" are no amperes and degrees.
        const bool isPlausible =
            !isLetter || field.name == u"W" ||
            (index > 0 && (symbol == u"W" || symbol == u"J" || field.name.contains(quantityOfLetter)));
        if (isKnownUnit(words[index]) && isPlausible && symbol != u"min")
            return symbol;
    }
    return {};
}

std::optional<int> numberAtEnd(const QString& text)
{
    static const QRegularExpression digitsAtEnd(u"(?<![0-9])[0-9]{1,6}$"_s);
    const QRegularExpressionMatch match = digitsAtEnd.match(text);
    return match.hasMatch() ? std::optional(match.captured().toInt()) : std::nullopt;
}

QStringList wordsOf(const QString& name)
{
    static const QRegularExpression between(uR"([^\p{L}\p{N}%]+|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll}))"_s);
    QStringList words = name.split(between, Qt::SkipEmptyParts);
    for (QString& word : words)
        word = word.toLower();
    return words;
}

} // namespace hws

#include "core/readers/rows/header_search.h"

#include "core/readers/text_scan.h"

#include <QRegularExpression>

namespace hws {
namespace {

constexpr size_t searchedBytes = size_t{1} << 20U;

Cells cellsOfAnyTable(std::string_view line)
{
    Cells cells;
    splitCells(line, separatorOf(line) != 0 ? separatorOf(line) : blankSeparator, cells);
    return cells;
}

/// Names only, among them a time and a power.
bool isEvidentHeader(std::string_view line)
{
    static const QRegularExpression time(u"time|date|elapsed"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression power(uR"(power|watt|energy|joule|[_(\[][mk]?[wj]h?\b)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    const QString text = scan::toText(line);
    if (!text.contains(time) || !text.contains(power))
        return false;
    const Cells cells = cellsOfAnyTable(line);
    const auto isName = [](std::string_view cell) {
        return !isDatum(cell) && std::ranges::count(cell, ' ') < 5 &&
               cell.find_first_of(":={") == std::string_view::npos;
    };
    return cells.size() > 1 && std::ranges::all_of(cells, isName);
}

/// Of a table that no tool's name vouches for.
bool fitsItsRows(const Header& header)
{
    const auto holdsValues = [](const Field& field) { return field.use == Field::Use::Value && field.holdsNumbers; };
    const bool isSeparated = header.separator != blankSeparator;
    const size_t rows = header.sample.size();
    const size_t names = header.fields.size();
    if (std::ranges::none_of(header.fields, holdsValues))
        return false;
    if (!header.firstStamp)
        return isSeparated && rows > std::max<size_t>(header.linesThatDoNotFit, 1) && header.cellCount == names;
    // A footer may be longer than the table.
    const bool hasFooter =
        rows > std::max<size_t>(header.linesBetweenRows, 1) && std::ranges::any_of(header.fields, isAboutPower);
    return (rows > header.linesThatDoNotFit || hasFooter) &&
           (header.cellCount == names ||
            (isSeparated && header.cellCount * 2 > names && header.cellCount <= names * 2));
}

/// Rows without a header need a stamp, or else options that say what they hold. `text` begins with the first.
std::optional<Header> findBareTable(std::string_view text, bool isStamped, const RowLayout& layout,
                                    const LogOptions& options)
{
    if (!isStamped && !options.namesMeters())
        return std::nullopt;
    Header header = headerOfBareRows(text, layout, options);
    const bool isTable =
        isStamped ? header.firstStamp && fitsItsRows(header) : header.sample.size() > header.linesThatDoNotFit + 1;
    return isTable ? std::optional(std::move(header)) : std::nullopt;
}

/// The first line above the rows that names them, preferably with a time among the names.
std::optional<Header> findTableHeader(std::string_view text, const RowLayout& layout, const LogOptions& options)
{
    // Trying a line takes long, so below these only evident headers are tried.
    constexpr qint64 shortTitle = 60;
    std::optional<Header> withoutTime;
    qint64 tried = 0;
    for (qint64 line = 1; !text.empty() && (line <= shortTitle || (!withoutTime && tried < shortTitle + 10)); ++line) {
        const std::string_view from = text;
        std::string_view content = scan::lineContent(scan::takeLine(text));
        if (holdsNothing(content) || content.starts_with("{\"") || (line > shortTitle && !isEvidentHeader(content)))
            continue;
        ++tried;
        const bool isStamped = takeLeadingStamp(content).has_value();
        const Cells cells = cellsOfAnyTable(content);
        const auto data = size_t(std::ranges::count_if(cells, isDatum));
        if (cells.empty() || holdsNothing(content) || (data > 0 && content.starts_with('#')))
            continue;
        if (isStamped ? data > 0 : isDatum(cells.front())) {
            const bool mayBeBare = !withoutTime && data * 2 >= cells.size() && (isStamped || tried == 1);
            if (std::optional<Header> bare = mayBeBare ? findBareTable(from, isStamped, layout, options) : std::nullopt)
                return bare;
            continue;
        }
        Header header = readHeader(from, layout, options);
        header.line = line;
        // A title with as many parts as the header would take the header for a row that does not fit.
        if (!beginsWithRow(text, header) || !fitsItsRows(header))
            continue;
        if (header.firstStamp)
            return header;
        if (!withoutTime)
            withoutTime = std::move(header);
    }
    return withoutTime;
}

/// Without `studiesRows`, a header that a tool's names vouch for comes back empty.
std::optional<Header> searchHeader(std::string_view text, const RowLayout& layout, const LogOptions& options,
                                   bool studiesRows)
{
    text = text.substr(0, searchedBytes);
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
            Header header = studiesRows ? readHeader(from, layout, options) : Header();
            header.line = line;
            return header;
        }
        if (!bareRows && layout.isBareRow && layout.isBareRow(content))
            bareRows = from;
        if (layout.splitLabelled && layout.splitLabelled(content, names, cells)) {
            content = layout.stampOfLabelled ? layout.stampOfLabelled(content) : content;
            const std::optional<Stamp> stamp = takeLeadingStamp(content);
            return Header{.hasLeadingStamps = stamp.has_value(), .firstStamp = stamp};
        }
    }
    std::optional<Header> bare = bareRows ? std::optional(headerOfBareRows(*bareRows, layout, options)) : std::nullopt;
    return bare && bare->sample.size() > bare->linesThatDoNotFit ? bare : std::nullopt;
}

} // namespace

std::optional<Header> findHeader(std::string_view text, const RowLayout& layout, const LogOptions& options)
{
    return searchHeader(text, layout, options, true);
}

bool hasHeader(std::string_view text, const RowLayout& layout, const LogOptions& options)
{
    return searchHeader(text, layout, options, false).has_value();
}

QString whyNoTable(std::string_view text)
{
    text = text.substr(0, searchedBytes);
    const std::string_view first = scan::lineContent(text.substr(0, text.find('\n')));
    for (qint64 line = 1; !text.empty(); ++line) {
        const std::string_view content = scan::lineContent(scan::takeLine(text));
        if (separatorOf(content) == 0 || !isEvidentHeader(content))
            continue;
        if (holdsNothing(text))
            return u"it has a header but no row; check that the logger ran"_s;
        return u"line %1 looks like the header of a table, but the lines below it are no rows of %2 with a time and numbers"_s
            .arg(line)
            .arg(countText(std::ssize(cellsOfAnyTable(content)), u"cell"_s));
    }
    if (const Cells cells = cellsOfAnyTable(first); !cells.empty() && std::ranges::all_of(cells, isDatum))
        return u"this table has no header and no stamps; give the number of a column to --power-column, and --interval or --time-column"_s;
    return {};
}

} // namespace hws

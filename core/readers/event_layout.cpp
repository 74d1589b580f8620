#include "core/readers/event_layout.h"

#include "core/readers/rows/header.h"
#include "core/readers/text_scan.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <cmath>

namespace hws {
namespace {

std::optional<Stamp> parseEventTime(std::string_view cell, const QString& unit = {})
{
    // BSD's date knows no %N.
    cell.remove_suffix(cell.ends_with(".N") ? 2 : 0);
    const std::optional<NumberCell> number = parseNumberCell(cell, scan::contains(cell, ",") ? ',' : '.');
    if (!number) {
        const std::optional<Stamp> stamp = parseStamp(cell);
        return stamp && stamp->hasTime ? stamp : std::nullopt;
    }
    const QString stated = number->suffix.empty() ? unit : scan::toText(scan::trimmed(number->suffix));
    const std::optional<UnitScale> scale = stated.isEmpty() ? UnitScale() : unitScale(stated, u"s");
    if (!scale)
        return std::nullopt;
    const double micros = (*scale)(number->value) * microsPerSecond;
    if (const std::optional<double> unixScale = unixTimeScale(number->value); unixScale && std::abs(micros) >= 1e15)
        return Stamp{Stamp::Kind::Utc, std::round(number->value * *unixScale)};
    return std::abs(micros) < 1e15 ? std::optional(Stamp{Stamp::Kind::Elapsed, std::round(micros)}) : std::nullopt;
}

Cells cellsOf(std::string_view line, const EventLayout& layout)
{
    Cells cells;
    std::string_view rest = line;
    if (layout.separator == blankSeparator && takeLeadingStamp(rest) && !scan::trimmed(rest).empty()) {
        const std::string_view stamp = scan::trimmed(line.substr(0, size_t(rest.data() - line.data())));
        return {stamp.substr(stamp.starts_with('[') ? 1 : 0, stamp.size() - (stamp.starts_with('[') ? 2 : 0)),
                scan::trimmed(rest)};
    }
    splitCells(line, layout.separator, cells);
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    if (layout.hasCommaInStamp && cells.size() > 2) {
        cells[1] = {cells[0].begin(), cells[1].end()};
        cells.erase(cells.begin());
    }
    return cells;
}

bool isTimeCell(std::string_view cell)
{
    return parseEventTime(cell).has_value();
}

/// The first under which the line has a time and something else.
std::optional<char> separatorOfRow(std::string_view line)
{
    for (const char separator : {';', '\t', ',', blankSeparator}) {
        const Cells cells = cellsOf(line, {.separator = separator});
        // A title may well hold a number, so with blanks the time must lead.
        if (cells.size() > 1 &&
            (separator == blankSeparator ? isTimeCell(cells.front()) : std::ranges::any_of(cells, isTimeCell)))
            return separator;
    }
    return std::nullopt;
}

bool isFractionAfterComma(const Cells& cells)
{
    static const QRegularExpression fraction(uR"(^(\d{3}){1,3}(Z|[+-]\d\d(:?\d\d)?)?$)"_s);
    const std::optional<Stamp> time = cells.size() > 2 ? parseEventTime(cells[0]) : std::nullopt;
    return time && time->kind != Stamp::Kind::Elapsed && time->hasSeconds &&
           std::fmod(time->micros, microsPerSecond) == 0 && scan::toText(cells[1]).contains(fraction);
}

/// Returns whether the line names the time and the name.
bool readEventHeader(EventLayout& layout, std::string_view line)
{
    const auto named = [](const QString& words) { return QRegularExpression(u"(^|_)(%1)(_|$)"_s.arg(words)); };
    static const QRegularExpression ends = named(u"end|stop|finish|to|until"_s);
    static const QRegularExpression lengths = named(u"duration|dur|length"_s);
    static const QRegularExpression times =
        named(u"time|timestamp|start|begin|from|ts|t|date|datetime|elapsed|seconds"_s);
    static const QRegularExpression names = named(u"name|event|phase|label|stage|marker|region|message"_s);
    EventLayout read = layout;
    std::optional<size_t> time;
    const Cells cells = cellsOf(headerNames(line), {.separator = layout.separator});
    for (size_t index = 0; index < cells.size(); ++index) {
        const Field field = Field::named(cellText(cells[index]));
        const QStringList words = wordsOf(field.name);
        const QString heading = words.join(u'_');
        if (!read.end && (heading.contains(ends) || heading.contains(lengths))) {
            read.end = index;
            read.endIsDuration = heading.contains(lengths);
        } else if (!time && heading.contains(times)) {
            time = index;
            read.unit = unitScale(words.last(), u"s") ? words.last() : field.unit;
        } else if (!read.name && heading.contains(names)) {
            read.name = index;
        }
    }
    if (!unitScale(read.unit, u"s"))
        read.unit.clear();
    // Under "time,name", a name may hold commas.
    if (time == 0U && cells.size() == 2)
        read.name.reset();
    else if (!time || !read.name)
        return false;
    layout = read;
    layout.time = *time;
    return true;
}

/// Rows of equal length have a column for each thing. In others, the name holds the separator.
void studyEventRows(EventLayout& layout, const std::vector<Cells>& rows)
{
    const Cells& first = rows.front();
    layout.time = size_t(std::ranges::find_if(first, isTimeCell) - first.begin());
    const bool areAlike = std::ranges::all_of(rows, [&](const Cells& row) { return row.size() == first.size(); });
    if (layout.time == 0 && (!areAlike || first.size() == 2 || layout.separator == blankSeparator))
        return;
    const auto name = std::ranges::find_if_not(first, isTimeCell);
    layout.name = name == first.end() ? first.size() - 1 : size_t(name - first.begin());
    const size_t next = layout.time + 1;
    double lastEnd = -std::numeric_limits<double>::infinity();
    const auto followsTheLast = [&](const Cells& row) {
        const std::optional<Stamp> start = parseEventTime(row[layout.time]);
        const std::optional<Stamp> end = parseEventTime(row[next]);
        // An end in seconds could as well be a count, unless the rows follow each other.
        return start && end && start->kind == end->kind && end->micros >= start->micros &&
               (start->micros >= std::exchange(lastEnd, end->micros) || start->kind != Stamp::Kind::Elapsed);
    };
    if (areAlike && next < first.size() && next != layout.name && std::ranges::all_of(rows, followsTheLast))
        layout.end = next;
}

} // namespace

bool holdsNoEvent(std::string_view line)
{
    return line.starts_with('#') || line.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

std::optional<EventRow> EventLayout::parse(std::string_view line) const
{
    const Cells cells = cellsOf(line, *this);
    if (cells.size() <= std::max(time, name.value_or(1)))
        return std::nullopt;
    const std::optional<Stamp> start = parseEventTime(cells[time], unit);
    const std::string_view text = name ? cells[*name] : std::string_view(cells[1].begin(), cells.back().end());
    if (!start || text.empty())
        return std::nullopt;
    EventRow row{*start, std::nullopt, cellText(text)};
    if (!end || *end >= cells.size() || cells[*end].empty())
        return row;
    row.end = parseEventTime(cells[*end], endIsDuration && start->kind != Stamp::Kind::Elapsed ? QString() : unit);
    if (row.end && endIsDuration)
        row.end = Stamp{start->kind, start->micros + row.end->micros};
    return row.end && row.end->kind == start->kind ? std::optional(row) : std::nullopt;
}

EventLayout eventLayoutOf(std::string_view head)
{
    constexpr size_t rowsToStudy = 50;
    std::optional<char> separator;
    std::string_view header;
    std::vector<std::string_view> lines;
    while (!head.empty() && lines.size() < rowsToStudy) {
        const std::string_view line = scan::lineContent(scan::takeLine(head));
        const std::optional<char> own = holdsNoEvent(line) ? std::nullopt : separatorOfRow(line);
        if (own)
            lines.push_back(line);
        if (!separator && !own && std::ranges::any_of(line, scan::isLetter))
            header = line;
        separator = separator ? separator : own;
    }
    EventLayout layout{.separator = separator.value_or(',')};
    if (lines.empty())
        return layout;
    layout.hasCommaInStamp = layout.separator == ',' && std::ranges::all_of(lines, [&](std::string_view line) {
                                 return isFractionAfterComma(cellsOf(line, layout));
                             });
    std::vector<Cells> rows;
    rows.reserve(lines.size());
    for (const std::string_view line : lines)
        rows.push_back(cellsOf(line, layout));
    if (!readEventHeader(layout, header))
        studyEventRows(layout, rows);
    return layout;
}

} // namespace hws

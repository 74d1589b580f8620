#include "core/readers/rows/row_reader.h"

#include "core/model/parallel.h"
#include "core/readers/line_pieces.h"
#include "core/readers/rows/last_row.h"
#include "core/readers/rows/row_parser.h"
#include "core/readers/rows/table_builder.h"
#include "core/readers/text_scan.h"

#include <QFileInfo>
#include <QSet>

namespace hws {
namespace {

constexpr qint64 mostLinesWithoutRow = 2'000'000;

std::string_view withoutLineEnd(std::string_view line)
{
    line.remove_suffix(line.ends_with('\n') ? 1 : 0);
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return line;
}

/// Throws Error where the rows cannot be read under it.
void checkHeader(const Header& header, qint64 line, RowTable& table)
{
    const QString counts = u"the header names %1, but the rows have %2"_s.arg(
        countText(std::ssize(header.fields), u"column"_s), QString::number(header.cellCount));
    if (header.cellCount > header.fields.size())
        throw Error({}, line, counts + u"; mend the header, or any decimal commas"_s);
    if (!header.ambiguousNumber.isEmpty())
        throw Error(
            {}, line,
            u"nothing tells whether \"%1\" has decimals or thousands; save the table with decimal points and no grouping"_s
                .arg(header.ambiguousNumber));
    if (header.mayBeShifted)
        table.doubt(Quantity::Energy, {WarningKind::Misaligned, line,
                                       counts + u", so the power may be in another column; mend the header"_s});
    else if (header.cellCount < header.fields.size())
        table.warnings.push_back({WarningKind::Ignored, line,
                                  u"%1; those from \"%2\" on are taken as the missing ones"_s.arg(
                                      counts, header.fields[header.cellCount].heading)});
}

/// Lines that any core has parsed, under the header that was then the latest.
struct RowPiece {
    struct Line {
        size_t offset = 0;
        RowParser::Result result = RowParser::Result::Nothing;
    };

    std::string text;
    std::optional<RowParser> parser;
    std::vector<Line> lines;
    /// The rows among them, one after another.
    Values rows;

    void parse(bool isLabelled)
    {
        lines.clear();
        parser->forgetLines();
        size_t filled = 0;
        for (std::string_view rest = text; !rest.empty();) {
            Line& line = lines.emplace_back(Line{text.size() - rest.size(), RowParser::Result::OtherLine});
            const std::string_view whole = scan::takeLine(rest);
            if (rows.size() < filled + parser->width())
                rows.resize(2 * (filled + parser->width()));
            if (whole.ends_with('\n') && !isLabelled)
                line.result = parser->parse(withoutLineEnd(whole), rows.data() + filled);
            filled += line.result == RowParser::Result::Row ? parser->width() : 0;
        }
    }
};

/// Takes the lines in their order, and decides about all that is no plain row.
class RowSequence
{
public:
    RowSequence(const Header& header, const RowLayout& layout, const LogOptions& options, const Input& input)
        : m_layout(layout)
        , m_options(options)
        , m_fileName(QFileInfo(input.path()).fileName())
        , m_sizeHint(size_t(input.sizeHint()))
        , m_firstHeaderLine(header.line)
    {
        m_table.firstStamp = header.firstStamp;
        m_table.microsPerTimeUnit = header.microsPerTimeUnit;
        useHeader(header);
    }

    /// On any thread.
    void parse(RowPiece& piece)
    {
        std::unique_lock lock(m_headerMutex);
        if (!piece.parser || piece.parser->header() != m_header)
            piece.parser.emplace(m_header, m_layout, *m_table.words);
        lock.unlock();
        piece.parse(m_layout.splitLabelled != nullptr);
    }

    void add(const RowPiece& piece)
    {
        if (LinePieces::startsWithOverlongLine(piece.text))
            throw Error({}, m_line + 1, u"the line is longer than 1 MiB, so this is no log of rows"_s);
        if (m_line == 0)
            m_builder.expectRows(piece.lines.size() * (m_sizeHint / piece.text.size() + 1) * 11 / 10);
        m_parser->forgetLines();
        const double* row = piece.rows.data();
        for (const RowPiece::Line& line : piece.lines) {
            ++m_line;
            const bool isCurrent = piece.parser->header() == m_header;
            if (isCurrent && line.result == RowParser::Result::Row)
                addRow(row);
            else if (!isCurrent || line.result != RowParser::Result::Nothing)
                addSlowly(std::string_view(piece.text).substr(line.offset));
            row += line.result == RowParser::Result::Row ? piece.parser->width() : 0;
        }
        if (m_line - m_lastRowLine > mostLinesWithoutRow)
            throw Error(
                {}, m_lastRowLine + 1,
                u"over %1 lines from here on are no rows; take them out"_s.arg(fixedNumber(mostLinesWithoutRow, 0)));
    }

    RowTable finish()
    {
        if (m_table.rowCount == 0)
            throw Error({}, m_firstSkipped.line,
                        m_skipped > 0 ? u"no row could be read: "_s + m_firstSkipped.message
                                      : u"it has a header but no whole row; check that the logger ran"_s);
        m_builder.finish();
        m_table.losses = m_lost.finish();
        if (m_skipped > 0) {
            m_firstSkipped.message = m_skipped == 1 ? u"this line was left out: "_s + m_firstSkipped.message
                                                    : u"%1 were left out, first this one: %2"_s.arg(
                                                          countText(m_skipped, u"line"_s), m_firstSkipped.message);
            m_table.warnings.push_back(m_firstSkipped);
        }
        return std::move(m_table);
    }

private:
    void useHeader(Header header)
    {
        checkHeader(header, std::max(m_line, header.line), m_table);
        m_builder.setFields(header.fields);
        m_headings.clear();
        for (const Field& field : header.fields)
            m_headings.insert(field.heading);
        const std::scoped_lock lock(m_headerMutex);
        m_header = std::make_shared<const Header>(std::move(header));
        m_parser.emplace(m_header, m_layout, *m_table.words);
        m_row.resize(m_parser->width());
    }

    void addRow(const double* row)
    {
        // Above the header, only a tool that repeats it has rows.
        if (m_line <= m_firstHeaderLine && (m_line == m_firstHeaderLine || !m_layout.hasRowsAboveHeader))
            return;
        if (m_table.rowCount == 0 && m_table.sections.size() == 1)
            m_lost.endPreamble();
        m_lost.addRow(row[0]);
        m_builder.addRow(row, m_line);
        m_lastRowLine = m_line;
    }

    /// `text` begins with the line.
    void addSlowly(std::string_view text)
    {
        std::string_view rest = text;
        const std::string_view whole = scan::takeLine(rest);
        const std::string_view line = withoutLineEnd(whole);
        const bool isLast = !whole.ends_with('\n');
        const RowParser::Result result =
            m_layout.splitLabelled ? parseLabelled(line, isLast) : m_parser->parse(line, m_row.data());
        if (result == RowParser::Result::Row &&
            (!isLast || m_layout.splitLabelled ||
             (!m_layout.hasShortRows && isWholeLastRow(*m_header, m_parser->cells(), m_table.rowCount))))
            addRow(m_row.data());
        else if (isLast && !scan::trimmed(line).empty())
            m_table.notes
                << u"%1: line %2 has no line end and may be cut, as when a logger is killed, so it is left out."_s.arg(
                       m_fileName, QString::number(m_line));
        else if (result == RowParser::Result::LoneStamp)
            m_lost.addLoneStamp(m_line, m_parser->time());
        else if (result == RowParser::Result::OtherLine)
            addOtherLine(line, text);
    }

    RowParser::Result parseLabelled(std::string_view line, bool isLast)
    {
        std::vector<std::string> names;
        Cells cells;
        if (!m_layout.splitLabelled(line, names, cells) || (isLast && names != m_labels))
            return scan::trimmed(line).empty() ? RowParser::Result::Nothing : RowParser::Result::OtherLine;
        if (names != m_labels) {
            Header header{.cellCount = names.size(),
                          .hasLeadingStamps = m_header->hasLeadingStamps,
                          .firstStamp = m_header->firstStamp};
            for (const std::string& name : names)
                header.fields.push_back(Field::named(QString::fromStdString(name)));
            m_labels = std::move(names);
            useHeader(std::move(header));
        }
        line = m_layout.stampOfLabelled ? m_layout.stampOfLabelled(line) : line;
        return m_parser->parse(cells, m_header->hasLeadingStamps ? takeLeadingStamp(line) : std::nullopt, m_row.data());
    }

    void addOtherLine(std::string_view line, std::string_view fromLine)
    {
        const std::string_view names = headerNames(line);
        std::string_view afterStamp = line;
        const std::optional<Stamp> stamp = takeLeadingStamp(afterStamp);
        if (stamp && afterStamp.find_first_not_of(" \t,;") == std::string_view::npos) {
            m_table.firstDateLine = m_table.firstDateLine.value_or(*stamp);
            m_lost.addLoneStamp(m_line, microsLikeRows(stamp));
            m_builder.startBlock(stamp->kind == m_table.firstDateLine->kind ? std::optional(stamp->micros)
                                                                            : std::nullopt);
        } else if (m_line == m_firstHeaderLine || (m_line > m_firstHeaderLine && !names.empty() &&
                                                   (names == m_headerNames || startsNewHeader(fromLine)))) {
            if (m_line == m_firstHeaderLine)
                m_lost.endPreamble();
            m_lost.addHeader();
            m_headerNames = names;
            m_builder.startSection(m_line, stamp ? std::optional(stamp->micros) : std::nullopt);
        } else {
            leaveOut(line, afterStamp, microsLikeRows(stamp));
        }
    }

    std::optional<double> microsLikeRows(std::optional<Stamp> stamp) const
    {
        const std::optional<Stamp> usual = m_table.firstStamp ? m_table.firstStamp : m_table.firstDateLine;
        return stamp && usual && stamp->kind == usual->kind ? std::optional(stamp->micros) : std::nullopt;
    }

    void leaveOut(std::string_view line, std::string_view afterStamp, std::optional<double> stamp)
    {
        constexpr qsizetype mostKept = qsizetype{1} << 20U;
        if (m_table.otherLines.size() < mostKept)
            m_table.otherLines.append(line).append('\n');
        const bool isUnitRow = m_line == m_table.sections.back().line + 1 &&
                               std::ranges::none_of(afterStamp, scan::isDigit) && !isErrorLine(line);
        if (isUnitRow || scan::trimmed(afterStamp).starts_with('#'))
            return;
        const bool isAboveRows = m_line < m_firstHeaderLine || (m_firstHeaderLine == 0 && m_table.rowCount == 0);
        if (!isAboveRows && !m_layout.splitLabelled && m_parser->wasDamagedRow())
            m_lost.addDamagedRow(m_line, m_parser->time());
        else
            m_lost.addText(m_line, afterStamp, stamp);
        if (!isAboveRows && m_skipped++ == 0)
            m_firstSkipped = {WarningKind::SkippedRows, m_line,
                              m_layout.splitLabelled ? u"it is none of the logger's"_s : m_parser->fault()};
    }

    bool mayBeHeader(std::string_view line) const
    {
        if (m_layout.isHeader)
            return m_layout.isHeader(scan::viewOf(QByteArray(line.data(), qsizetype(line.size())).toLower()));
        Cells cells;
        splitCells(headerNames(line), m_header->separator, cells);
        return cells.size() > 1 &&
               std::ranges::any_of(cells, [&](std::string_view cell) { return m_headings.contains(cellText(cell)); });
    }

    /// Up to the next header with other names, whose rows say nothing about this one.
    std::string_view ownLinesOf(std::string_view fromHeader) const
    {
        constexpr int mostLines = 200;
        std::string_view rest = fromHeader;
        const std::string_view names = headerNames(scan::takeLine(rest));
        for (int count = 0; count < mostLines && !rest.empty(); ++count) {
            const std::string_view line = scan::lineContent(rest.substr(0, rest.find('\n')));
            if (mayBeHeader(line) && headerNames(line) != scan::trimmed(names))
                break;
            scan::takeLine(rest);
        }
        return fromHeader.substr(0, fromHeader.size() - rest.size());
    }

    /// A log that was appended to may go on with other columns.
    bool startsNewHeader(std::string_view fromLine)
    {
        const std::string_view line = scan::lineContent(fromLine.substr(0, fromLine.find('\n')));
        if (m_layout.splitLabelled || !mayBeHeader(line))
            return false;
        // The header of the next log may stand on the cut last row of this one, and has the usual names then.
        if (!m_headerNames.empty() && line.ends_with(m_headerNames) && !scan::isLetter(line.front()))
            return false;
        Header header = readHeader(ownLinesOf(fromLine), m_layout, m_options);
        if (header.sample.empty())
            inheritFields(header);
        if (header.firstStamp.has_value() != m_table.firstStamp.has_value() ||
            (header.firstStamp && header.firstStamp->kind != m_table.firstStamp->kind))
            throw Error({}, m_line, u"the rows under this header tell the time in another way; split the file here"_s);
        useHeader(std::move(header));
        return true;
    }

    /// For a header with no row below it to learn from.
    void inheritFields(Header& header) const
    {
        for (Field& field : header.fields) {
            const auto known = std::ranges::find(m_header->fields, field.heading, &Field::heading);
            field = known == m_header->fields.end() ? field : *known;
        }
        header.decimalMark = m_header->decimalMark;
        header.hasLeadingStamps = m_header->hasLeadingStamps;
        header.firstStamp = m_header->firstStamp;
        header.microsPerTimeUnit = m_header->microsPerTimeUnit;
    }

    const RowLayout& m_layout;
    const LogOptions& m_options;
    QString m_fileName;
    size_t m_sizeHint;
    qint64 m_firstHeaderLine;
    RowTable m_table;
    TableBuilder m_builder{m_table};

    std::mutex m_headerMutex;
    std::shared_ptr<const Header> m_header;
    std::string m_headerNames;
    QSet<QString> m_headings;
    std::vector<std::string> m_labels;
    std::optional<RowParser> m_parser;
    Values m_row;

    qint64 m_line = 0;
    qint64 m_lastRowLine = 0;
    LostRowCounter m_lost;
    qint64 m_skipped = 0;
    Warning m_firstSkipped;
};

} // namespace

RowTable readRows(Input& input, const Header& header, const RowLayout& layout, const LogOptions& options)
{
    RowSequence sequence(header, layout, options, input);
    LinePieces source([&](char* buffer, size_t capacity) { return input.read(buffer, capacity); },
                      size_t(input.sizeHint()));
    std::vector<RowPiece> pieces(input.workersFor(LinePieces::pieceSize));
    parallelInOrder(pieces.size(), {.take = [&](size_t worker) { return source.next(pieces[worker].text); },
                                    .work = [&](size_t worker) { sequence.parse(pieces[worker]); },
                                    .finish = [&](size_t worker) { sequence.add(pieces[worker]); }});
    return sequence.finish();
}

} // namespace hws

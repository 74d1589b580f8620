#include "core/readers/rows/records.h"

#include "core/readers/rows/row_reader.h"
#include "core/readers/text_scan.h"

#include <QFileInfo>

namespace hws {
namespace {

std::string quotedCell(std::string_view text)
{
    std::string cell(1, '"');
    for (const char character : text)
        cell.append(character == '"' ? 2 : 1, uchar(character) < ' ' ? ' ' : character);
    return cell + '"';
}

/// Records lack the names that come up after them, and each may lack any other.
RowLayout layoutOfRecords(RowLayout layout)
{
    layout.separator = ',';
    layout.hasShortRows = true;
    layout.hasEmptyKeys = true;
    return layout;
}

} // namespace

void Records::set(std::string_view name, std::string_view value)
{
    constexpr size_t mostNames = 10'000;
    auto place = m_places.find(name);
    if (place == m_places.end()) {
        if (m_names.size() == mostNames)
            throw Error(u"its records have over %1 different keys; keep only those of the readings"_s.arg(
                fixedNumber(mostNames, 0)));
        place = m_places.emplace(name, m_names.size()).first;
        m_names.emplace_back(name);
    }
    m_cells.resize(std::max(m_cells.size(), place->second + 1));
    const bool isPlain = std::ranges::none_of(value, [](char each) { return each == ',' || uchar(each) < '$'; });
    m_cells[place->second] = isPlain ? std::string(value) : quotedCell(value);
}

void Records::endRecord(qint64 line)
{
    constexpr size_t mostCells = 100'000'000;
    constexpr size_t sampledBytes = size_t{128} << 10U;
    constexpr size_t fewestSampled = 3;
    if (m_cells.empty())
        return;
    if (++m_size * m_names.size() > mostCells)
        throw Error({}, line, u"it has over 100 million pairs of record and key; split it, or keep fewer keys"_s);
    moveToLine(line);
    const qsizetype start = m_rows.size();
    for (const std::string& cell : m_cells)
        m_rows.append(cell.data(), std::ssize(cell)).append(',');
    m_rows.back() = '\n';
    m_cells.clear();
    if (m_firstRows.size() < sampledBytes || m_size <= fewestSampled)
        m_firstRows += scan::viewOf(m_rows).substr(size_t(start));
}

void Records::addFault(qint64 line, std::string_view text)
{
    constexpr size_t longest = 200;
    m_cells.clear();
    ++m_faultCount;
    moveToLine(line);
    std::string shown(text.substr(0, longest));
    std::erase(shown, '"');
    m_rows.append(quotedCell(shown).c_str()).append('\n');
}

void Records::addOutput(std::string_view text)
{
    constexpr qsizetype mostKept = qsizetype{1} << 20U;
    if (m_remarks.otherLines.size() < mostKept)
        m_remarks.otherLines.append(text).append('\n');
}

void Records::moveToLine(qint64 line)
{
    m_rows.append(std::max<qint64>(line - m_nextLine, 0), '\n');
    m_nextLine = std::max(line, m_nextLine) + 1;
}

std::vector<Field> Records::fields() const
{
    std::vector<Field> all;
    all.reserve(m_names.size());
    for (const std::string& name : m_names)
        all.push_back(Field::named(scan::toText(name)));
    return all;
}

std::optional<Header> Records::header(const RowLayout& layout, const LogOptions& options) const
{
    std::string names;
    for (const std::string& name : m_names)
        names += quotedCell(name) + ',';
    if (m_size == 0 || (layout.isHeader && !layout.isHeader(scan::viewOf(QByteArray(names.c_str()).toLower()))))
        return std::nullopt;
    names.back() = '\n';
    Header header = readHeader(names + m_firstRows, layoutOfRecords(layout), options);
    // A record at the top may name the host or the device once for all.
    for (size_t index = 0; index < std::min(header.cellCount, header.fields.size()); ++index) {
        const auto named = std::ranges::count_if(header.sample, [&](const auto& row) { return !row[index].empty(); });
        if (header.fields[index].use == Field::Use::Key && named == 1 && header.sample.size() > 2)
            header.fields[index].use = Field::Use::Text;
    }
    return header;
}

RowTable Records::takeTable(const Input& source, const RowLayout& layout, const LogOptions& options)
{
    const std::optional<Header> found = header(layout, options);
    if (!found)
        throw Error(u"no record could be read; check what wrote it"_s);
    Input rows = Input::fromBytes(source.path(), std::exchange(m_rows, {}));
    RowTable table = readRows(rows, *found, layoutOfRecords(layout), options);
    table.otherLines = m_remarks.otherLines;
    for (const QString& note : std::as_const(m_remarks.notes))
        table.notes << QFileInfo(source.path()).fileName() + u": "_s + note;
    table.completeness.add(m_remarks.completeness);
    std::ranges::copy(m_remarks.warnings, std::back_inserter(table.warnings));
    return table;
}

QByteArray wholeText(Input& input, const QString& advice)
{
    constexpr qsizetype mostBytes = qsizetype{1} << 30U;
    QByteArray text = input.sizeHint() > mostBytes ? QByteArray() : input.readAll(mostBytes);
    if (std::max<qint64>(text.size(), input.sizeHint()) > mostBytes)
        throw Error(u"it is over 1 GiB, the limit for this format; "_s + advice);
    return text;
}

} // namespace hws

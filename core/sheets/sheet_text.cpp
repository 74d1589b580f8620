#include "core/sheets/sheet_text.h"
#include <QRegularExpression>

namespace hws {
namespace {

using Escape = QString (*)(const QString&);

QString markdownText(const QString& text)
{
    // "@" and "#" would mention people and link issues in a pull request, and ":" begins links and emoji.
    constexpr QStringView special = u"\\`*[]<>|~&#@$!";
    const QString plain = printable(text);
    QString escaped;
    for (qsizetype index = 0; index < plain.size(); ++index) {
        const QChar character = plain[index];
        const bool isInsideWord = index > 0 && index + 1 < plain.size() && plain[index - 1].isLetterOrNumber() &&
                                  plain[index + 1].isLetterOrNumber();
        const bool beginsLink = character == u':' && QStringView(plain).sliced(index).startsWith(u"://");
        if (special.contains(character) || beginsLink || (character == u'_' && !isInsideWord))
            escaped += u'\\';
        escaped += character;
    }
    // At the start of a line or an item, these would open a list, a rule or a block of code.
    static const QRegularExpression opener(uR"(^(?:\d{1,9}(?=[.)]( |$))|(?=[-+]( |$)|[-=][-= ]*$)))"_s);
    if (const QRegularExpressionMatch match = opener.match(escaped); match.hasMatch())
        escaped.insert(match.capturedEnd(), u'\\');
    return escaped.startsWith(u' ') ? u"&#32;"_s + escaped.mid(1) : escaped;
}

/// The heading and the rows, escaped and padded to their columns' widths.
struct PaddedTable {
    std::vector<QStringList> lines;
    std::vector<bool> isNumeric;

    PaddedTable(const Table& table, Escape escape)
        : lines(1)
        , isNumeric(static_cast<size_t>(table.columns.size()))
    {
        for (const QString& column : table.columns)
            lines.front().append(escape(column));
        for (const Table::Row& row : table.rows) {
            QStringList& line = lines.emplace_back();
            for (size_t column = 0; column < isNumeric.size(); ++column) {
                const Table::Cell& cell = row.cells[column];
                const QString mark = markText(cell.mark);
                line.append(escape(mark.isEmpty() ? cell.text : u"(%1) %2"_s.arg(mark, cell.text)));
                isNumeric[column] = isNumeric[column] || cell.value;
            }
        }
        for (qsizetype column = 0; column < table.columns.size(); ++column) {
            qsizetype width = 3;
            for (const QStringList& line : lines)
                width = std::max(width, line[column].size());
            for (QStringList& line : lines)
                line[column] = isNumeric[static_cast<size_t>(column)] ? line[column].rightJustified(width)
                                                                      : line[column].leftJustified(width);
        }
    }
};

QString withoutTrailingBlanks(QString line)
{
    while (line.endsWith(u' '))
        line.chop(1);
    return line;
}

QString tableAsText(const Table& table)
{
    QString text;
    for (const QStringList& line : PaddedTable(table, printable).lines)
        text += withoutTrailingBlanks(u"  "_s + line.join(u"  "_s)) + u'\n';
    return text;
}

QString tableAsMarkdown(const Table& table)
{
    PaddedTable padded(table, markdownText);
    QStringList rule;
    for (qsizetype column = 0; column < table.columns.size(); ++column)
        rule.append(QString(padded.lines.front()[column].size() - 1, u'-') +
                    (padded.isNumeric[static_cast<size_t>(column)] ? u':' : u'-'));
    padded.lines.insert(padded.lines.begin() + 1, rule);
    QString text;
    for (const QStringList& line : padded.lines)
        text += u"| "_s + line.join(u" | "_s) + u" |\n"_s;
    return text;
}

struct Dialect {
    Escape escape;
    QString (*table)(const Table&);
    QStringView bullet;
    /// Each is a template with a %1 for the text.
    QString boxTitle;
    QString lead;
    QString footnote;
};

QString boxText(const Box& box, const Dialect& dialect)
{
    QString body;
    if (const auto* tiles = std::get_if<Tiles>(&box.content)) {
        for (const Tiles::Tile& tile : tiles->tiles) {
            const QString detail = tile.detail.isEmpty() ? QString() : u" (%1)"_s.arg(tile.detail);
            body += dialect.bullet.toString() + dialect.escape(tile.label + u": "_s + tile.value + detail) + u'\n';
        }
    } else if (const auto* sentences = std::get_if<Sentences>(&box.content)) {
        for (const Sentences::Sentence& sentence : sentences->sentences)
            body += dialect.bullet.toString() + dialect.escape(sentence.text) + u'\n';
    } else if (const auto* table = std::get_if<Table>(&box.content)) {
        body = dialect.table(*table);
    } else {
        return {};
    }
    if (!box.lead.isEmpty())
        body.prepend(dialect.lead.arg(dialect.escape(box.lead)).chopped(body.isEmpty() ? 1 : 0));
    if (!box.title.isEmpty())
        body.prepend(dialect.boxTitle.arg(dialect.escape(box.title)));
    if (!box.footnote.isEmpty())
        body += dialect.footnote.arg(dialect.escape(box.footnote));
    return u'\n' + body;
}

} // namespace

QString sheetAsText(const QString& heading, const Sheet& sheet)
{
    const Dialect dialect{printable, tableAsText, u"  ", u"%1\n"_s, u"  %1\n\n"_s, u"  %1\n"_s};
    QString text = printable(heading);
    text += u'\n' + QString(text.size(), u'=') + u'\n';
    for (const Box& box : sheet)
        text += boxText(box, dialect);
    return text;
}

QString sheetAsMarkdown(const QString& heading, const Sheet& sheet)
{
    const Dialect dialect{markdownText, tableAsMarkdown, u"- ", u"### %1\n\n"_s, u"%1\n\n"_s, u"\n%1\n"_s};
    QString text = u"## "_s + markdownText(heading) + u'\n';
    for (const Box& box : sheet)
        text += boxText(box, dialect);
    return text;
}

} // namespace hws

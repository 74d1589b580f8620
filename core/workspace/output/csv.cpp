#include "core/workspace/output/csv.h"

#include "core/model/text.h"

#include <cmath>

namespace hws {
namespace {

QString withoutFormula(const QString& text)
{
    const QStringView start = QStringView(text).trimmed().left(1);
    const bool wouldRun = !start.isEmpty() && QStringView(u"=+-@").contains(start);
    return wouldRun || text.startsWith(u'\t') || text.startsWith(u'\r') ? u'\'' + text : text;
}

} // namespace

QByteArray csvText(const QString& text)
{
    QByteArray cell = withoutFormula(text).toUtf8();
    // Spreadsheets in many locales split at semicolons and tabs too.
    if (std::ranges::none_of(cell,
                             [](char c) { return std::string_view(",;\t\"\r\n").find(c) != std::string_view::npos; }))
        return cell;
    return '"' + cell.replace('"', "\"\"") + '"';
}

QByteArray csvNumber(std::optional<double> number)
{
    QByteArray text;
    if (number && std::isfinite(*number))
        appendExactNumber(text, *number);
    return text;
}

QString clipboardCell(const QString& text)
{
    const QString cell = withoutFormula(text.simplified());
    return cell.startsWith(u'"') ? u'"' + QString(cell).replace(u'"', u"\"\""_s) + u'"' : cell;
}

} // namespace hws

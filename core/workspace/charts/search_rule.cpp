#include "core/workspace/charts/search_rule.h"

#include <QList>

#include <algorithm>

namespace hws {
namespace {

bool containsWord(QStringView text, QStringView word)
{
    const auto isDigitAt = [text](qsizetype at) { return at >= 0 && at < text.size() && text[at].isDigit(); };
    for (qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive); at >= 0;
         at = text.indexOf(word, at + 1, Qt::CaseInsensitive)) {
        const qsizetype end = at + word.size();
        if (!(isDigitAt(at) && isDigitAt(at - 1)) && !(isDigitAt(end - 1) && isDigitAt(end)))
            return true;
    }
    return false;
}

bool hasNumberAfter(const QString& text, QStringView word)
{
    const QStringList parts = text.split(word.toString() + u' ', Qt::KeepEmptyParts, Qt::CaseInsensitive);
    return std::any_of(parts.begin() + 1, parts.end(),
                       [](const QString& rest) { return !rest.isEmpty() && rest.front().isDigit(); });
}

bool hasWordOfSearch(const QString& text, const QString& hiddenNames, QStringView before, QStringView word)
{
    const auto isDigit = [](QChar character) { return character.isDigit(); };
    if (!std::ranges::all_of(word, isDigit))
        return containsWord(text, word) || containsWord(hiddenNames, word);
    if (!before.isEmpty() && std::ranges::none_of(before, isDigit) && hasNumberAfter(text, before))
        return containsWord(text, QStringLiteral("%1 %2").arg(before, word));
    return containsWord(text, word);
}

} // namespace

bool matchesSearch(const QString& text, const QString& search, const QString& hiddenNames)
{
    QStringView before;
    for (const QStringView word : QStringView(search).split(u' ', Qt::SkipEmptyParts)) {
        if (!hasWordOfSearch(text, hiddenNames, before, word))
            return false;
        before = word;
    }
    return true;
}

} // namespace hws

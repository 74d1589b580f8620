#include "core/workspace/charts/search_rule.h"

#include <QList>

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

} // namespace

bool matchesSearch(const QString& text, const QString& search)
{
    const QList<QStringView> words = QStringView(search).split(u' ', Qt::SkipEmptyParts);
    for (qsizetype index = 0; index < words.size(); ++index) {
        const bool namesRank = index > 0 && words[index - 1].compare(u"rank", Qt::CaseInsensitive) == 0;
        const QString word = namesRank ? QStringLiteral("rank %1").arg(words[index]) : words[index].toString();
        if (!containsWord(text, word))
            return false;
    }
    return true;
}

} // namespace hws

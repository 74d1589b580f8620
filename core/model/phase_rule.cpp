#include "core/model/phase_rule.h"

namespace hws {

std::optional<PhaseRule> PhaseRule::parse(const QString& text)
{
    const QString name = text.section(u'=', 0, 0).trimmed();
    const QString pattern = text.section(u'=', 1);
    // The limit stops a pattern that would backtrack for ever.
    const PhaseRule rule{name, QRegularExpression(u"(*LIMIT_MATCH=1000000)"_s + pattern)};
    const bool setsOwnLimit = pattern.startsWith(u"(*");
    return name.isEmpty() || pattern.isEmpty() || setsOwnLimit || !rule.pattern.isValid() ? std::nullopt
                                                                                          : std::optional(rule);
}

QString patternOfLinesLike(const QString& message)
{
    static const QRegularExpression wordWithDigit(uR"(\S*\d\S*)"_s);
    constexpr qsizetype mostParts = 4;
    QStringList parts = message.split(wordWithDigit).mid(0, mostParts);
    for (QString& part : parts)
        part = QRegularExpression::escape(part).replace(u"\\ "_s, u" "_s);
    return u'^' + parts.join(uR"(\S+)"_s);
}

} // namespace hws

#include "app/cli/option_values.h"

#include "core/readers/rows/local_time.h"

#include <cmath>

namespace hws::cli {
namespace {

[[noreturn]] void refuseValue(const QString& name, const QString& text, const QString& valid)
{
    throw UsageError(u"--%1 cannot be \"%2\"; give %3"_s.arg(name, text, valid));
}

std::optional<double> finiteNumberOf(QString text, QStringView optionalUnit)
{
    if (text.endsWith(optionalUnit))
        text.chop(optionalUnit.size());
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace

int wholeNumberOf(const QString& name, const QString& text, int least, int most)
{
    bool isNumber = false;
    const int number = text.toInt(&isNumber);
    if (!isNumber || number < least || number > most)
        refuseValue(name, text, u"a whole number from %1 to %2"_s.arg(fixedNumber(least, 0), fixedNumber(most, 0)));
    return number;
}

size_t choiceOf(const QString& name, const QString& text, const QStringList& choices)
{
    const qsizetype index = choices.indexOf(text.toLower());
    if (index < 0)
        refuseValue(name, text, u"one of "_s + choices.join(u", "_s));
    return static_cast<size_t>(index);
}

double intervalOf(const QString& text)
{
    const bool isInMilliseconds = text.endsWith(u"ms");
    const double seconds =
        finiteNumberOf(text, isInMilliseconds ? u"ms" : u"s").value_or(0) / (isInMilliseconds ? 1000 : 1);
    if (!LogOptions::intervals.contains(seconds))
        refuseValue(u"interval"_s, text, u"the seconds between two samples, such as 1 or 0.1"_s);
    return seconds;
}

QString timeZoneOf(const QString& text)
{
    if (!isTimeZone(text))
        refuseValue(u"time-zone"_s, text, u"an IANA zone such as Europe/Berlin, or an offset such as UTC+02:00"_s);
    return text;
}

ImageOptions imageOfSize(const QString& text)
{
    const bool isForPrint = text.endsWith(u"mm", Qt::CaseInsensitive);
    const auto dots = [&](const QString& side) {
        return isForPrint ? qRound(qBound(0.0, side.toDouble(), 1e6) * printDotsPerMillimetre) : side.toInt();
    };
    const QStringList sides = text.toLower().remove(u"mm"_s).replace(u'×', u'x').split(u'x');
    const QSize size = sides.size() == 2 ? QSize(dots(sides[0]), dots(sides[1])) : QSize();
    if (std::min(size.width(), size.height()) < minimumImageSide ||
        std::max(size.width(), size.height()) > maximumImageSide)
        refuseValue(u"size"_s, text,
                    u"WIDTHxHEIGHT, each from %1 to %2, such as 1200x675, or in millimetres, such as 85x60mm"_s
                        .arg(minimumImageSide)
                        .arg(maximumImageSide));
    return {.size = size, .isForPrint = isForPrint};
}

Range rangeOf(const QString& text)
{
    const std::optional<Range> range = parseTimeRange(text);
    if (!range)
        refuseValue(u"range"_s, text, u"FROM:TO in seconds, the lower first, such as 2.5:10 or 30:"_s);
    return *range;
}

double slowdownOf(const QString& text)
{
    const double percent = finiteNumberOf(text, u"%").value_or(-1);
    if (percent < 0)
        refuseValue(u"max-slowdown"_s, text, u"a percentage of 0 or more, such as 5"_s);
    return percent;
}

ComparisonLimit limitOf(const QString& text)
{
    // A phase's name may itself hold ":" and "=", so the text is taken apart from its end.
    const qsizetype equals = text.lastIndexOf(u'=');
    const QString subject = text.left(std::max<qsizetype>(equals, 0));
    const qsizetype colon = subject.lastIndexOf(u':');
    const QString quantity = subject.sliced(colon + 1).trimmed().toLower();
    const std::optional<double> percent = finiteNumberOf(text.sliced(equals + 1), u"%");
    if (!percent || (quantity != u"time" && quantity != u"energy"))
        refuseValue(u"fail-above"_s, text,
                    u"[PHASE:]time=PERCENT or [PHASE:]energy=PERCENT, such as solve:energy=2.5"_s);
    return {colon < 0 ? std::nullopt : std::optional(subject.first(colon)),
            quantity == u"time" ? Quantity::Time : Quantity::Energy, *percent};
}

} // namespace hws::cli

#include "core/model/text.h"

#include "core/model/time_text.h"

#include <QLocale>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace hws {
namespace {

QString scaledText(double value, double step, const QStringList& units)
{
    qsizetype index = 0;
    for (; index + 1 < units.size() && std::abs(value) >= step; ++index)
        value /= step;
    const int unscaledDecimals = units.first() == u"J" ? 1 : 0;
    return fixedNumber(value, index == 0 ? unscaledDecimals : 2) + u' ' + units[index];
}

/// The marks that make a terminal show the rest of the line in another order.
bool reordersText(QChar character)
{
    const char16_t code = character.unicode();
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/// Qt breaks the line at the first two, and XML forbids the others.
bool breaksDocument(QChar character)
{
    return character == QChar::LineSeparator || character == QChar::ParagraphSeparator || character.unicode() >= 0xFFFE;
}

QStringView takeNumber(QStringView text, qsizetype& position)
{
    while (position < text.size() && text[position] == u'0')
        ++position;
    const qsizetype start = position;
    while (position < text.size() && text[position].isDigit())
        ++position;
    return text.sliced(start, position - start);
}

} // namespace

QString dash()
{
    return u"—"_s;
}

QString exactNumber(double value)
{
    QByteArray text;
    appendExactNumber(text, value);
    return QString::fromLatin1(text);
}

void appendExactNumber(QByteArray& text, double value)
{
    std::array<char, longestExactNumber> digits{};
    text.append(digits.data(), writeExactNumber(digits.data(), value) - digits.data());
}

char* writeExactNumber(char* text, double value)
{
    // Most times and readings have at most three decimals, and as integers they are written five times as fast.
    if (const auto thousandths = value > 0 && value < 1e11 ? quint64(std::llrint(value * 1000)) : 0;
        thousandths > 0 && double(thousandths) / 1000 == value) {
        text = std::to_chars(text, text + longestExactNumber, thousandths / 1000).ptr;
        auto rest = unsigned(thousandths % 1000);
        if (rest != 0)
            *text++ = '.';
        for (; rest != 0; rest = rest % 100 * 10)
            *text++ = char('0' + rest / 100);
        return text;
    }
    const double size = std::abs(value);
    const auto format =
        size == 0 || (size >= 1e-5 && size < 1e21) ? std::chars_format::fixed : std::chars_format::general;
    return std::to_chars(text, text + longestExactNumber, value, format).ptr;
}

QString fixedNumber(double value, int decimals)
{
    static const QLocale english(QLocale::English, QLocale::UnitedStates);
    const bool roundsToZero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    return english.toString(roundsToZero ? 0.0 : value, 'f', decimals);
}

QString roundedNumber(std::optional<double> value)
{
    if (!value || !std::isfinite(*value))
        return dash();
    const double size = std::abs(*value);
    if (size == 0)
        return u"0"_s;
    if (size < 1e-5 || size >= 1e18)
        return QString::number(*value, 'g', 4);
    const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(size))));
    QString text = fixedNumber(*value, decimals);
    while (text.contains(u'.') && (text.endsWith(u'0') || text.endsWith(u'.')))
        text.chop(1);
    return text;
}

QString quantityText(std::optional<double> value, const QString& unit)
{
    if (!value || !std::isfinite(*value))
        return dash();
    static const QStringList byteUnits{u"B"_s, u"KiB"_s, u"MiB"_s, u"GiB"_s, u"TiB"_s, u"PiB"_s};
    if (unit == u"J")
        return scaledText(*value, 1000, {u"J"_s, u"kJ"_s, u"MJ"_s});
    if (unit == u"g CO₂e" && std::abs(*value) >= 1000)
        return scaledText(*value, 1000, {unit, u"kg CO₂e"_s, u"t CO₂e"_s});
    if (unit == u"B")
        return scaledText(*value, 1024, byteUnits);
    if (unit == u"%")
        return fixedNumber(*value, 1) + unit;
    if (unit == u"MiB")
        return scaledText(*value * 0x1p20, 1024, byteUnits);
    if (unit == u"W")
        return std::abs(*value) < 1e4 ? fixedNumber(*value, 1) + u" W"_s
                                      : scaledText(*value, 1000, {u"W"_s, u"kW"_s, u"MW"_s});
    if (unit == u"s")
        return timeText(*value);
    return unit.isEmpty() ? roundedNumber(value) : roundedNumber(value) + u' ' + unit;
}

QString readingText(double value)
{
    QString exact = exactNumber(value);
    if (exact.section(u'.', 1).size() <= 3)
        return exact;
    return exactNumber(std::abs(value) < 1000 ? QString::number(value, 'g', 6).toDouble()
                                              : std::round(value * 1000) / 1000);
}

QString withUnit(const QString& title, const QString& unit)
{
    return unit.isEmpty() ? title : u"%1 [%2]"_s.arg(title, unit);
}

QString changeText(std::optional<double> percent)
{
    const QString text = quantityText(percent, u"%"_s);
    return percent && *percent >= 0.05 && std::isfinite(*percent) ? u'+' + text : text;
}

QString countText(qint64 count, const QString& noun)
{
    return fixedNumber(static_cast<double>(count), 0) + u' ' + noun + (count == 1 ? QString() : u"s"_s);
}

QString listText(const QStringList& items, qsizetype most)
{
    if (items.size() <= most)
        return items.join(u", "_s);
    return u"%1 and %2 more"_s.arg(items.first(most).join(u", "_s), QString::number(items.size() - most));
}

QString printable(const QString& text)
{
    QString result;
    result.reserve(text.size());
    for (const QChar character : text) {
        if (character == u'\n')
            result += u"\\n";
        else if (character.category() == QChar::Other_Control || reordersText(character) || breaksDocument(character))
            result += u"\\x%1"_s.arg(static_cast<int>(character.unicode()), 2, 16, QChar(u'0'));
        else
            result += character;
    }
    return result;
}

// QCollator's numeric mode depends on the locale, and is ignored under LANG=C.
bool naturalLess(const QString& left, const QString& right)
{
    qsizetype inLeft = 0;
    qsizetype inRight = 0;
    while (inLeft < left.size() && inRight < right.size()) {
        if (left[inLeft].isDigit() && right[inRight].isDigit()) {
            const QStringView leftNumber = takeNumber(left, inLeft);
            const QStringView rightNumber = takeNumber(right, inRight);
            if (leftNumber.size() != rightNumber.size())
                return leftNumber.size() < rightNumber.size();
            if (leftNumber != rightNumber)
                return leftNumber < rightNumber;
        } else if (left[inLeft] != right[inRight]) {
            return left[inLeft] < right[inRight];
        } else {
            ++inLeft;
            ++inRight;
        }
    }
    const bool leftEnded = inLeft == left.size();
    return leftEnded == (inRight == right.size()) ? left < right : leftEnded;
}

} // namespace hws

#include "core/readers/program_log/line_shape.h"

#include "core/model/log_text.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <fast_float/fast_float.h>

#include <cmath>

namespace hws {
namespace {

bool isInWord(char character)
{
    return scan::isLetter(character) || scan::isDigit(character);
}

/// Reads past the end as if zeros followed.
class Characters
{
public:
    explicit Characters(std::string_view text)
        : m_text(text)
    {
    }

    char operator[](size_t at) const { return at < m_text.size() ? m_text[at] : '\0'; }

    size_t pastDigits(size_t at) const { return scan::pastDigits(m_text, at); }

    /// Of the word at `at`, and whether it has a digit.
    std::pair<size_t, bool> pastWord(size_t at) const
    {
        bool hasDigit = false;
        for (; isInWord((*this)[at]); ++at)
            hasDigit |= scan::isDigit(m_text[at]);
        return {at, hasDigit};
    }

    /// Of "1,234.5", "3e-04" or "1.2M". A unit is no part of it, but the rest of a name such as "8f3a" is.
    size_t pastNumber(size_t start) const
    {
        const Characters& text = *this;
        size_t end = pastDigits(start);
        const bool mayGroup = end - start <= 3;
        while (mayGroup && text[end] == ',' && pastDigits(end + 1) == end + 4)
            end += 4;
        if (text[end] == '.' && scan::isDigit(text[end + 1]))
            end = pastDigits(end + 1);
        if (!scan::isLetter(text[end]))
            return end;
        if ((text[end] == 'e' || text[end] == 'E') && (text[end + 1] == '-' || text[end + 1] == '+') &&
            scan::isDigit(text[end + 2]))
            return pastDigits(end + 2);
        const auto [wordEnd, hasDigit] = pastWord(end);
        const bool isScale = wordEnd == end + 1 && scan::contains("kKMBGT", m_text.substr(end, 1));
        return hasDigit || isScale ? wordEnd : end;
    }

private:
    std::string_view m_text;
};

double valueOfNumber(std::string_view number)
{
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    double value = 0;
    const char* end = number.data() + number.size();
    const auto [stop, error] = fast_float::from_chars(std::to_address(number.begin()), end, value);
    if (error != std::errc() || !std::isfinite(value))
        return none;
    if (stop == end)
        return value;
    if (*stop == ',') {
        std::string plain(number);
        std::erase(plain, ',');
        return scan::number<double>(plain).value_or(none);
    }
    constexpr std::string_view scales = "kKMBGT";
    constexpr std::array factors{1e3, 1e3, 1e6, 1e9, 1e9, 1e12};
    // "512B" are bytes, and "1.2B" are billions.
    const bool areBytes = *stop == 'B' && !scan::contains(number, ".");
    const size_t scale = stop + 1 == end ? scales.find(*stop) : std::string_view::npos;
    if (scale == std::string_view::npos)
        return none;
    value *= areBytes ? 1 : factors[scale];
    return std::isfinite(value) ? value : none;
}

QString nameOfWords(const QString& words)
{
    static const QRegularExpression perSecond(uR"(/ ?s(ec(ond)?)?\b)"_s);
    static const QRegularExpression between(uR"([^\p{L}\p{N}]+)"_s);
    constexpr qsizetype mostWords = 6;
    const QStringList parts = words.toLower().replace(perSecond, u" per s"_s).split(between, Qt::SkipEmptyParts);
    const QString name = parts.last(std::min(parts.size(), mostWords)).join(u'_');
    return name.isNull() ? u""_s : name;
}

/// `before` and `after` reach to the numbers beside it.
QString nameOfNumber(const QString& before, const QString& after, bool isFirst, bool isLast)
{
    static const QRegularExpression label(uR"(([^|,;:=\[{]*)[\s:=\[#]*$)"_s);
    static const QRegularExpression unitOfLast(uR"(^ ?(%|[mnuµ]?s|sec|[KMGT]i?B|\w+/\w+)(?!\w|\s*[:=]))"_s);
    static const QRegularExpression workNoun(uR"(^ (tokens|samples|images|examples)( in | *[|,;.]|\z))"_s);
    static const QRegularExpression unit(uR"(^ ?([\p{L}/ ]+?) *([|,;)\]]|$))"_s);
    if (const QRegularExpressionMatch noun = workNoun.match(after);
        noun.hasMatch() && (isLast || noun.capturedLength(2) > 0))
        return noun.captured(1);
    constexpr qsizetype longestLabel = 100;
    QString words = before.right(longestLabel);
    if (!isFirst && before.trimmed().contains(u' '))
        words.remove(unitOfLast);
    if (QString name = nameOfWords(label.match(words).captured(1)); !name.isEmpty())
        return name == u"of" ? u""_s : name;
    const QRegularExpressionMatch following = unit.match(after);
    const bool namesNextNumber = following.capturedLength(2) == 0 && !isLast;
    return namesNextNumber || before.trimmed() == u"/" ? u""_s : nameOfWords(following.captured(1));
}

} // namespace

void LineShape::read(std::string_view first, std::string_view second)
{
    m_shapeSize = m_numbersSize = 0;
    first = first.substr(0, longestLine);
    add(first);
    if (m_shapeSize > 0 && m_shape[m_shapeSize - 1] != ' ')
        m_shape[m_shapeSize++] = ' ';
    add(second.substr(0, longestLine - first.size()));
    if (m_shapeSize > 0 && m_shape[m_shapeSize - 1] == ' ')
        --m_shapeSize;
}

void LineShape::add(std::string_view text)
{
    const Characters characters(text);
    char* shape = m_shape.data() + m_shapeSize;
    char* numbers = m_numbers.data() + m_numbersSize;
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
        const char first = text[at];
        end = at + 1;
        bool isNumber = true;
        if (scan::isLetter(first)) {
            std::tie(end, isNumber) = characters.pastWord(at);
            const std::string_view word = text.substr(at, end - at);
            isNumber |= word == "nan" || word == "NaN" || word == "inf";
        } else if (scan::isDigit(first)) {
            end = characters.pastNumber(at);
        } else if (first == '-' && scan::isDigit(characters[end]) && (at == 0 || !isInWord(text[at - 1]))) {
            end = characters.pastNumber(end);
        } else {
            if (uchar(first) > ' ')
                *shape++ = first;
            else if (shape != m_shape.data() && shape[-1] != ' ')
                *shape++ = ' ';
            continue;
        }
        char*& target = isNumber ? numbers : shape;
        for (size_t each = at; each < end; ++each)
            *target++ = text[each];
        if (isNumber)
            *numbers++ = *shape++ = LogText::numberMark;
    }
    m_shapeSize = size_t(shape - m_shape.data());
    m_numbersSize = size_t(numbers - m_numbers.data());
}

void readNumbers(std::string_view numbers, Values& values)
{
    values.clear();
    for (size_t length = 0; !numbers.empty(); numbers.remove_prefix(length + 1)) {
        length = size_t(std::ranges::find(numbers, LogText::numberMark) - numbers.begin());
        values.push_back(valueOfNumber(numbers.substr(0, length)));
    }
}

QStringList numberNames(std::string_view shape)
{
    const QString text = scan::toText(shape);
    const QLatin1Char mark(LogText::numberMark);
    // The rank in "[rank0]:" is one number with its word.
    const qsizetype start = messageStart(QString(text).replace(u"[\x01]:"_s, u"||||"_s).replace(mark, u'0'));
    QStringList names(text.first(start).count(mark));
    const QStringList parts = text.sliced(start).split(mark);
    for (qsizetype number = 0; number + 1 < parts.size(); ++number)
        names << nameOfNumber(parts[number], parts[number + 1], number == 0, number + 2 == parts.size());
    return names;
}

} // namespace hws

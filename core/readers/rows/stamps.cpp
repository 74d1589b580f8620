#include "core/readers/rows/stamps.h"

#include "core/model/text.h"
#include "core/readers/rows/cells.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>
#include <QTime>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace hws {
namespace {

constexpr double microsPerMinute = 60 * microsPerSecond;
constexpr int codedYearZero = 2000;
/// The code of an EitherDate has this many places for each of its first two numbers.
constexpr int codedPlaces = 32;

std::string_view takeDigits(std::string_view& text)
{
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

int valueOf(std::string_view digits)
{
    return scan::number<int>(digits).value_or(-1);
}

/// "07" or "07.250", in microseconds.
std::optional<double> takeSeconds(std::string_view& text)
{
    if (text.size() < 2 || text[0] < '0' || text[0] > '6' || !scan::isDigit(text[1]))
        return std::nullopt;
    int micros = ((text[0] - '0') * 10 + (text[1] - '0')) * 1'000'000;
    size_t at = 2;
    // Intel Power Gadget writes "07:250".
    const bool hasFraction =
        text.size() > 3 && (text[2] == '.' || text[2] == ',' || (text[2] == ':' && text.size() == 6));
    if (hasFraction && scan::isDigit(text[3])) {
        int weight = 100'000;
        for (at = 3; at < text.size() && scan::isDigit(text[at]); ++at, weight /= 10)
            micros += weight * (text[at] - '0');
    }
    text.remove_prefix(at);
    return micros < 61'000'000 ? std::optional<double>(micros) : std::nullopt;
}

std::optional<double> startOfDay(int year, int month, int day)
{
    namespace chrono = std::chrono;
    if (year < 1970 || year > 2199 || month < 1 || month > 12 || day < 1 || day > 31)
        return std::nullopt;
    const chrono::year_month_day date{chrono::year(year), chrono::month(month), chrono::day(day)};
    if (!date.ok())
        return std::nullopt;
    return microsPerDay * double(chrono::sys_days(date).time_since_epoch().count());
}

/// Its place among the names, whose first three letters are enough.
std::optional<int> placeOfName(std::string_view word, std::string_view names)
{
    int place = 0;
    for (std::string_view name = scan::takeWord(names); !name.empty(); name = scan::takeWord(names), ++place) {
        if (word.size() >= 3 && name.starts_with(word))
            return place;
    }
    return std::nullopt;
}

/// In minutes east of UTC. Names that several zones share, such as CST and IST, are left to --time-zone.
std::optional<int> offsetOfZone(std::string_view word)
{
    constexpr auto zones = std::to_array<std::pair<std::string_view, int>>({{"z", 0},
                                                                            {"utc", 0},
                                                                            {"gmt", 0},
                                                                            {"wet", 0},
                                                                            {"west", 60},
                                                                            {"cet", 60},
                                                                            {"cest", 120},
                                                                            {"eet", 120},
                                                                            {"eest", 180},
                                                                            {"msk", 180},
                                                                            {"jst", 540},
                                                                            {"kst", 540},
                                                                            {"aest", 600},
                                                                            {"aedt", 660},
                                                                            {"est", -300},
                                                                            {"edt", -240},
                                                                            {"mst", -420},
                                                                            {"mdt", -360},
                                                                            {"pdt", -420}});
    const auto* found = std::ranges::find(zones, word, &std::pair<std::string_view, int>::first);
    return found == zones.end() ? std::nullopt : std::optional(found->second);
}

/// Collects the parts of a stamp in whatever order they come.
class StampText
{
public:
    explicit StampText(std::string_view text)
        : m_rest(text)
    {
    }

    std::optional<Stamp> read()
    {
        constexpr size_t longest = 48;
        if (m_rest.size() > longest)
            return std::nullopt;
        while (!m_rest.empty()) {
            if (!takePart())
                return std::nullopt;
        }
        return assemble();
    }

    /// Empty for a stamp without seconds.
    std::string_view secondsText() const { return m_secondsText; }

private:
    bool takePart()
    {
        const char next = m_rest.front();
        if (scan::isLetter(next))
            return takeName();
        if (scan::isDigit(next))
            return takeNumber();
        m_rest.remove_prefix(1);
        if (m_hour && (next == '+' || next == '-'))
            return takeOffset(next == '-' ? -1 : 1);
        m_isDotted |= next == '.';
        return scan::contains(" -/._", {&next, 1}) || (next == ',' && m_rest.starts_with(' '));
    }

    bool takeName()
    {
        const auto length = size_t(std::ranges::find_if_not(m_rest, scan::isLetter) - m_rest.begin());
        const std::string_view written = m_rest.substr(0, length);
        const std::string word = QByteArrayView(written.substr(0, length)).toByteArray().toLower().toStdString();
        m_rest.remove_prefix(length);
        if (const std::optional<int> month = placeOfName(
                word, "january february march april may june july august september october november december"))
            return !std::exchange(m_month, *month + 1);
        if (!m_hour)
            return word == "t" || placeOfName(word, "monday tuesday wednesday thursday friday saturday sunday");
        if (word == "am" || word == "pm") {
            const bool isOnDial = *m_hour >= 1 && *m_hour <= 12;
            m_hour = *m_hour % 12 + (word == "pm" ? 12 : 0);
            return isOnDial;
        }
        m_offset = offsetOfZone(word);
        return m_offset || (length >= 3 && length <= 4 && written.ends_with('T'));
    }

    bool takeNumber()
    {
        const std::string_view digits = takeDigits(m_rest);
        if (!m_hour && scan::skipPrefix(m_rest, ":"))
            return digits.size() <= 2 && takeMinutes(valueOf(digits));
        const bool followsDate = m_numberCount == m_numbers.size();
        if (digits.size() == 8 && m_numberCount == 0) {
            m_numbers = {digits.substr(0, 4), digits.substr(4, 2), digits.substr(6)};
            m_numberCount = m_numbers.size();
            return !m_rest.empty() && m_rest.front() != '.';
        }
        if (followsDate && !m_hour)
            return takeTimeWithoutColons(digits);
        if (followsDate || digits.size() > 4)
            return false;
        m_numbers[m_numberCount++] = digits;
        return true;
    }

    /// "101500" and "10-15-00", as in names of files.
    bool takeTimeWithoutColons(std::string_view digits)
    {
        if (digits.size() == 6) {
            m_hour = valueOf(digits.substr(0, 2));
            m_minute = valueOf(digits.substr(2, 2));
            m_rest = {digits.data() + 4, m_rest.size() + 2};
            return readSeconds();
        }
        m_hour = valueOf(digits);
        if (digits.size() != 2 || !scan::skipPrefix(m_rest, "-"))
            return false;
        m_minute = valueOf(takeDigits(m_rest));
        return scan::skipPrefix(m_rest, "-") && readSeconds();
    }

    bool takeMinutes(int hour)
    {
        m_hour = hour;
        if (m_numberCount == 0 && m_rest.size() > 3 && m_rest[2] == '.') {
            m_isWithinHour = true;
            m_minute = *std::exchange(m_hour, 0);
            return readSeconds() && m_rest.empty();
        }
        const std::string_view minutes = takeDigits(m_rest);
        m_minute = valueOf(minutes);
        return minutes.size() == 2 && (!scan::skipPrefix(m_rest, ":") || readSeconds());
    }

    bool readSeconds()
    {
        const std::string_view from = m_rest;
        m_seconds = takeSeconds(m_rest);
        m_secondsText = from.substr(0, from.size() - m_rest.size());
        return m_seconds && (m_rest.empty() || !scan::isDigit(m_rest.front()));
    }

    bool takeOffset(int sign)
    {
        const std::string_view digits = takeDigits(m_rest);
        const std::string_view minutes =
            scan::skipPrefix(m_rest, ":") ? takeDigits(m_rest) : digits.substr(std::min<size_t>(digits.size(), 2));
        const int hours = valueOf(digits.substr(0, 2));
        m_offset = sign * (60 * hours + std::max(valueOf(minutes.substr(0, 2)), 0));
        return hours >= 0 && hours <= 14 && (minutes.empty() || minutes.size() == 2);
    }

    std::optional<Stamp> date() const
    {
        const auto at = [&](size_t index) { return valueOf(m_numbers[index]); };
        const auto yearAt = [&](size_t index) { return at(index) + (m_numbers[index].size() == 2 ? 2000 : 0); };
        const auto dated = [](Stamp::Kind kind, std::optional<double> day) {
            return day ? std::optional(Stamp{kind, *day}) : std::nullopt;
        };
        const bool isYearFirst = m_numbers[0].size() == 4;
        if (m_month && m_numberCount == 1)
            return m_hour ? dated(Stamp::Kind::TimeOfDay, startOfDay(1972, *m_month, at(0))) : std::nullopt;
        if (m_month && m_numberCount == 2)
            return dated(Stamp::Kind::LocalClock,
                         startOfDay(yearAt(isYearFirst ? 0 : 1), *m_month, at(isYearFirst ? 1 : 0)));
        if (m_month || m_numberCount != 3)
            return m_hour && !m_month && m_numberCount == 0 ? std::optional(Stamp{Stamp::Kind::TimeOfDay})
                                                            : std::nullopt;
        if (isYearFirst)
            return dated(Stamp::Kind::LocalClock, startOfDay(at(0), at(1), at(2)));
        if (m_isDotted)
            return dated(Stamp::Kind::LocalClock, startOfDay(yearAt(2), at(1), at(0)));
        if (!startOfDay(yearAt(2), at(1), at(0)) && !startOfDay(yearAt(2), at(0), at(1)))
            return std::nullopt;
        return Stamp{Stamp::Kind::EitherDate,
                     microsPerDay * (((yearAt(2) - codedYearZero) * codedPlaces + at(0)) * codedPlaces + at(1))};
    }

    std::optional<Stamp> assemble() const
    {
        std::optional<Stamp> stamp = date();
        // A bare time may also be one that has elapsed, and so run past 24.
        const int mostHours = m_numberCount == 0 ? 99 : 24;
        if (!stamp || m_hour > mostHours || m_minute < 0 || m_minute > 59)
            return std::nullopt;
        stamp->micros += (60 * m_hour.value_or(0) + m_minute) * microsPerMinute + m_seconds.value_or(0);
        stamp->hasTime = m_hour.has_value();
        stamp->hasSeconds = m_seconds.has_value();
        if (m_isWithinHour)
            stamp->kind = Stamp::Kind::WithinHour;
        if (m_offset && stamp->kind == Stamp::Kind::LocalClock) {
            stamp->kind = Stamp::Kind::Utc;
            stamp->micros -= *m_offset * microsPerMinute;
        }
        return stamp;
    }

    std::string_view m_rest;
    std::array<std::string_view, 3> m_numbers;
    size_t m_numberCount = 0;
    std::optional<int> m_month;
    std::optional<int> m_hour;
    int m_minute = 0;
    std::optional<double> m_seconds;
    std::string_view m_secondsText;
    std::optional<int> m_offset;
    bool m_isDotted = false;
    bool m_isWithinHour = false;
};

/// PowerJoular writes a blank before each number and no leading zero: "2024- 11- 2  19: 17: 14. 96" is at 14.096 s.
std::optional<Stamp> parsePaddedStamp(std::string_view text)
{
    static const QRegularExpression padded(
        uR"(^(\d{4})- (\d\d?)- (\d\d?) +(\d\d?): (\d\d?): (\d\d?)(?:\. (\d{1,3}))?$)"_s);
    if (!scan::contains(text, "- "))
        return std::nullopt;
    const QRegularExpressionMatch match = padded.match(scan::toText(text));
    const auto part = [&](int index) { return match.captured(index).toInt(); };
    const std::optional<double> day = startOfDay(part(1), part(2), part(3));
    const QTime time(part(4), part(5), part(6), part(7));
    if (!day || !time.isValid())
        return std::nullopt;
    return Stamp{Stamp::Kind::LocalClock, *day + 1000.0 * time.msecsSinceStartOfDay()};
}

/// What `date -Ins` writes after its seconds: ",123456789+02:00".
bool startsWithNanoseconds(std::string_view text)
{
    return scan::skipPrefix(text, ",") && takeDigits(text).size() == 9 &&
           (text.starts_with('+') || text.starts_with('-'));
}

} // namespace

std::optional<Stamp> parseStamp(std::string_view text)
{
    const std::optional<Stamp> stamp = StampText(text).read();
    return stamp ? stamp : parsePaddedStamp(text);
}

std::optional<double> unixTimeScale(double number)
{
    // From 2001 to 2096.
    for (const double scale : {1e6, 1e3, 1.0, 1e-3}) {
        if (number * scale >= 1e15 && number * scale < 4e15)
            return scale;
    }
    return std::nullopt;
}

std::optional<Stamp> parseStampOrUnixTime(std::string_view text)
{
    const std::optional<NumberCell> number = parseNumberCell(text, '.');
    if (!number || !number->suffix.empty() || scan::contains(text, " "))
        return parseStamp(text);
    const std::optional<double> scale = unixTimeScale(number->value);
    return scale ? std::optional(Stamp{Stamp::Kind::Utc, std::round(number->value * *scale)}) : std::nullopt;
}

std::optional<double> settledDate(double micros, bool isDayFirst)
{
    const double code = std::floor(micros / microsPerDay);
    const double years = std::floor(code / (codedPlaces * codedPlaces));
    const int numbers = int(code - years * codedPlaces * codedPlaces);
    const int first = numbers / codedPlaces;
    const int second = numbers % codedPlaces;
    const std::optional<double> day =
        startOfDay(codedYearZero + int(years), isDayFirst ? second : first, isDayFirst ? first : second);
    return day ? std::optional(*day + (micros - code * microsPerDay)) : std::nullopt;
}

std::optional<Stamp> takeLeadingStamp(std::string_view& line)
{
    constexpr size_t longest = 40;
    constexpr std::string_view ends = " \t,;|]";
    std::string_view text = scan::trimmed(line);
    scan::skipPrefix(text, "[");
    std::optional<Stamp> found;
    for (size_t end = 1; end <= std::min(text.size(), longest); ++end) {
        const bool endsInColon = text.substr(end).starts_with(": ");
        if (end < text.size() && !endsInColon && ends.find(text[end]) == std::string_view::npos)
            continue;
        const std::optional<Stamp> stamp =
            scan::isBlank(text[end - 1]) ? std::nullopt : parseStampOrUnixTime(text.substr(0, end));
        if (stamp && stamp->hasTime) {
            found = stamp;
            line = text.substr(end);
        }
        // Beyond it lie the cells, whose digits would pass for a fraction of the seconds.
        if (end < text.size() && text[end] != ' ' && (found || text[end] != ',') &&
            !startsWithNanoseconds(text.substr(end)))
            break;
    }
    if (found) {
        scan::skipPrefix(line, "]");
        line.remove_prefix(line.empty() ? 0 : 1);
    }
    return found;
}

std::optional<Stamp> StampParser::parse(std::string_view text)
{
    if (std::string_view rest = text; m_minute && scan::skipPrefix(rest, m_beforeSeconds)) {
        if (const std::optional<double> seconds = takeSeconds(rest); seconds && rest == m_afterSeconds) {
            Stamp stamp = *m_minute;
            stamp.micros += *seconds;
            return stamp;
        }
    }
    StampText reader(text);
    const std::optional<Stamp> stamp = reader.read();
    if (std::string_view seconds = reader.secondsText(); stamp && !seconds.empty()) {
        const auto at = size_t(seconds.data() - text.data());
        m_beforeSeconds = text.substr(0, at);
        m_afterSeconds = text.substr(at + seconds.size());
        m_minute = stamp;
        m_minute->micros -= takeSeconds(seconds).value_or(0);
    }
    return stamp ? stamp : parsePaddedStamp(text);
}

} // namespace hws

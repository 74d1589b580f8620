#include "core/readers/program_log/line_stamps.h"

#include "core/model/text.h"
#include "core/readers/text_scan.h"

#include <QDate>
#include <QRegularExpression>

#include <cmath>

namespace hws {
namespace {

bool hasDigitsAt(std::string_view line, size_t at, size_t count)
{
    return at + count <= line.size() && std::ranges::all_of(line.substr(at, count), scan::isDigit);
}

/// Past "PM", "Z" or "+02:00", as far as they follow the seconds.
size_t endOfOffset(std::string_view line, size_t at)
{
    const auto endsWordAt = [&](size_t end) { return end == line.size() || !scan::isLetter(line[end]); };
    if ((line.substr(at).starts_with(" AM") || line.substr(at).starts_with(" PM")) && endsWordAt(at + 3))
        at += 3;
    if (line.substr(at).starts_with('Z'))
        return at + 1;
    const size_t sign = line.substr(at).starts_with(' ') ? at + 1 : at;
    if (!hasDigitsAt(line, sign + 1, 2) || (line[sign] != '+' && line[sign] != '-'))
        return at;
    const size_t minutes = line.substr(sign + 3).starts_with(':') ? sign + 4 : sign + 3;
    return scan::pastDigits(line, minutes) == minutes + 2 ? minutes + 2 : at;
}

/// Past a word such as " UTC" or " CEST"; or else `at`.
size_t endOfZoneName(std::string_view line, size_t at)
{
    size_t end = at + 1;
    while (end < line.size() && line[end] >= 'A' && line[end] <= 'Z')
        ++end;
    const bool isName = end - at >= 4 && end - at <= 5 && line[at] == ' ';
    return isName && (line[end - 1] == 'T' || line[end - 1] == 'C') ? end : at;
}

FoundStamp foundStamp(std::string_view line, size_t start, size_t end, double micros, StampLayout layout)
{
    std::string_view before = line.substr(0, start);
    std::string_view after = line.substr(end);
    if ((before.ends_with('[') && after.starts_with(']')) || (before.ends_with('"') && after.starts_with('"'))) {
        before.remove_suffix(1);
        after.remove_prefix(1);
    }
    before = scan::trimmed(before);
    layout.followsLabel = before.ends_with('=') ||
                          (before.ends_with(':') && before.size() > 1 && scan::isLetter(before[before.size() - 2]));
    if (before.empty())
        after.remove_prefix(std::min(after.find_first_not_of(" \t-|:,;"), after.size()));
    return {micros, layout, before, after};
}

/// "08-07" and "08/07", or "0807" and "807" after the letter of a level, as glog writes it.
std::optional<double> dayWithoutYear(std::string_view date, std::string_view before)
{
    const bool isSeparated = date.size() == 5 && (date[2] == '-' || date[2] == '/');
    const bool followsLevel = !before.empty() && scan::contains("IWEFV", before.substr(before.size() - 1));
    if (!isSeparated && !(followsLevel && (date.size() == 3 || date.size() == 4)))
        return std::nullopt;
    const QDate day(1972, scan::number<int>(date.substr(0, date.size() - (isSeparated ? 3 : 2))).value_or(0),
                    scan::number<int>(date.substr(date.size() - 2)).value_or(0));
    return day.isValid() ? std::optional(microsPerDay * double(QDate(1970, 1, 1).daysTo(day))) : std::nullopt;
}

/// As `date`, Slurm and syslog write it.
std::optional<FoundStamp> withNamedMonth(std::string_view line, size_t timeStart, size_t timeEnd)
{
    static const QRegularExpression date(
        uR"(\b((Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(\d\d?[ -]%1[ -]\d{4}|%1 +\d\d?(,? \d{4})?) $)"_s.arg(
            u"(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"_s));
    constexpr size_t shortestDate = 6;
    if (timeStart < shortestDate)
        return std::nullopt;
    const QRegularExpressionMatch match = date.match(QString::fromLatin1(QByteArrayView(line.substr(0, timeStart))));
    if (!match.hasMatch())
        return std::nullopt;
    const auto start = size_t(match.capturedStart());
    const size_t named = endOfZoneName(line, timeEnd);
    const bool hasYearLast = line.substr(named).starts_with(" 20") && scan::pastDigits(line, named + 1) == named + 5;
    for (const size_t end : {hasYearLast ? named + 5 : named, timeEnd}) {
        if (const std::optional<Stamp> stamp = parseStamp(line.substr(start, end - start))) {
            const bool lacksYear = stamp->kind == Stamp::Kind::TimeOfDay;
            return foundStamp(line, start, end, stamp->micros,
                              {lacksYear ? Stamp::Kind::LocalClock : stamp->kind, lacksYear});
        }
    }
    return std::nullopt;
}

/// Further into a line, a time without a date is more likely a duration.
bool mayLeadToTimeOfDay(std::string_view before)
{
    static const QRegularExpression lead(uR"(^\W*(\d+:|rank ?\d+|[A-Z]+)?[\s\[\]:|-]*$)"_s);
    return before.empty() || before == "[" || (!scan::contains(before, "ETA") && scan::toText(before).contains(lead));
}

std::optional<FoundStamp> withUnixTime(std::string_view line)
{
    const size_t start = line.starts_with('[') ? 1 : 0;
    size_t end = scan::pastDigits(line, start);
    if (end - start != 10 && end - start != 13)
        return std::nullopt;
    if (line.substr(end).starts_with('.'))
        end = scan::pastDigits(line, end + 1);
    const std::optional<Stamp> stamp = parseStampOrUnixTime(line.substr(start, end - start));
    return stamp ? std::optional(foundStamp(line, start, end, stamp->micros, {})) : std::nullopt;
}

} // namespace

std::optional<FoundStamp> LineStamps::find(std::string_view line)
{
    if (std::optional<FoundStamp> stamped = findNearStart(line))
        return stamped;
    // A progress bar ends without a line break, so the next line is glued to it.
    const size_t rate = std::min(line.find("it/s"), line.find("s/it"));
    const size_t barEnd = rate == std::string_view::npos ? rate : line.find(']', rate);
    return barEnd == std::string_view::npos ? std::nullopt : findNearStart(line.substr(barEnd + 1));
}

std::optional<FoundStamp> LineStamps::findNearStart(std::string_view line)
{
    constexpr size_t furthestTime = 96;
    if (std::optional<FoundStamp> stamped = withUnixTime(line))
        return stamped;
    const std::string_view lead = line.substr(0, furthestTime);
    for (size_t colon = lead.find(':', 1); colon != std::string_view::npos; colon = lead.find(':', colon + 1)) {
        if (!scan::isDigit(line[colon - 1]) || !hasDigitsAt(line, colon + 4, 2) || line[colon + 3] != ':' ||
            !hasDigitsAt(line, colon + 1, 2))
            continue;
        if (std::optional<FoundStamp> stamped =
                around(line, colon > 1 && scan::isDigit(line[colon - 2]) ? colon - 2 : colon - 1))
            return stamped;
    }
    return std::nullopt;
}

std::optional<FoundStamp> LineStamps::around(std::string_view line, size_t timeStart)
{
    StampLayout layout;
    size_t end = line.find(':', timeStart) + 6;
    if (hasDigitsAt(line, end + 1, 1) && (line[end] == '.' || line[end] == ',')) {
        layout.beforeFraction = line[end];
        end = scan::pastDigits(line, end + 1);
    }
    end = endOfOffset(line, end);

    const size_t dateEnd = timeStart > 0 && scan::contains(" T_", line.substr(timeStart - 1, 1)) ? timeStart - 1 : 0;
    size_t start = dateEnd;
    for (; start > 0 && (scan::isDigit(line[start - 1]) || (line[start - 1] >= '-' && line[start - 1] <= '/')); --start)
        layout.dateSeparator = scan::isDigit(line[start - 1]) ? layout.dateSeparator : line[start - 1];
    layout.beforeTime = line[dateEnd];
    constexpr size_t shortestWholeDate = 6;
    if (dateEnd - start >= shortestWholeDate) {
        const size_t named = endOfZoneName(line, end);
        std::optional<Stamp> stamp = named > end ? m_dated.parse(line.substr(start, named - start)) : std::nullopt;
        if (stamp && stamp->kind == Stamp::Kind::Utc)
            end = named;
        else
            stamp = m_dated.parse(line.substr(start, end - start));
        if (stamp) {
            layout.kind = stamp->kind;
            return foundStamp(line, start, end, stamp->micros, layout);
        }
    }
    const std::optional<Stamp> time = m_undated.parse(line.substr(timeStart, end - timeStart));
    if (!time || time->micros >= microsPerDay)
        return std::nullopt;
    if (const std::optional<double> day = dayWithoutYear(line.substr(start, dateEnd - start), line.substr(0, start))) {
        layout.kind = Stamp::Kind::LocalClock;
        layout.lacksYear = true;
        return foundStamp(line, start, end, *day + time->micros, layout);
    }
    if (std::optional<FoundStamp> stamped = withNamedMonth(line, timeStart, end))
        return stamped;
    if (!hasDigitsAt(line, timeStart, 2) || !mayLeadToTimeOfDay(line.substr(0, timeStart)))
        return std::nullopt;
    return foundStamp(line, timeStart, end, time->micros,
                      {.kind = Stamp::Kind::TimeOfDay, .beforeFraction = layout.beforeFraction});
}

} // namespace hws

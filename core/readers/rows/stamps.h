#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hws {

constexpr double microsPerSecond = 1e6;
constexpr double microsPerHour = 3600 * microsPerSecond;
constexpr double microsPerDay = 86400 * microsPerSecond;

/// A point in time as a log writes it.
struct Stamp {
    enum class Kind {
        /// Since any start.
        Elapsed,
        /// "17:19.6", which is what a spreadsheet leaves of a stamp with milliseconds.
        WithinHour,
        /// Without a date, or without a year.
        TimeOfDay,
        /// "01/02/2026 10:00". Its days are a code for both readings; see settledDate().
        EitherDate,
        LocalClock,
        Utc,
    };

    Kind kind = Kind::Elapsed;
    /// Whole microseconds, which a double holds exactly; since 1970 where there is a date.
    double micros = 0;
    bool hasTime = true;
    bool hasSeconds = true;
};

/// A date, a time or both, in the spellings of loggers, of `date`, and of spreadsheets. A bare number is none.
std::optional<Stamp> parseStamp(std::string_view text);

/// Unix time in seconds, or in milli-, micro- or nanoseconds, which its size tells apart: the microseconds in each.
std::optional<double> unixTimeScale(double number);

/// A stamp of either kind above, from 2001 on.
std::optional<Stamp> parseStampOrUnixTime(std::string_view text);

/// What an EitherDate stands for; nothing where there is no such day.
std::optional<double> settledDate(double micros, bool isDayFirst);

/// Removes the stamp that a wrapper has put before a line, and the separator after it.
std::optional<Stamp> takeLeadingStamp(std::string_view& line);

/// parseStamp() for a column, where most stamps differ from the last only in their seconds.
class StampParser
{
public:
    std::optional<Stamp> parse(std::string_view text);

private:
    std::string m_beforeSeconds;
    std::string m_afterSeconds;
    std::optional<Stamp> m_minute;
};

} // namespace hws

#pragma once

#include "core/readers/rows/stamps.h"

namespace hws {

/// How a stamp is written. Each layout in a file may be in another zone.
struct StampLayout {
    /// A date without a year is LocalClock, in a leap year.
    Stamp::Kind kind = Stamp::Kind::Utc;
    bool lacksYear = false;
    bool followsLabel = false;
    char dateSeparator = 0;
    char beforeTime = 0;
    char beforeFraction = 0;

    bool operator==(const StampLayout&) const = default;
};

struct FoundStamp {
    double micros = 0;
    StampLayout layout;
    /// The line's text on both sides of the stamp.
    std::string_view before;
    std::string_view after;
};

/// Finds the time in a line of any program's log.
class LineStamps
{
public:
    std::optional<FoundStamp> find(std::string_view line);

private:
    std::optional<FoundStamp> findNearStart(std::string_view line);
    std::optional<FoundStamp> around(std::string_view line, size_t timeStart);

    StampParser m_dated;
    StampParser m_undated;
};

} // namespace hws

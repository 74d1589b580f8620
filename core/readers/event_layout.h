#pragma once

#include "core/readers/rows/cells.h"
#include "core/readers/rows/stamps.h"

namespace hws {

struct EventRow {
    Stamp time;
    /// Where the row gives a phase's end too.
    std::optional<Stamp> end;
    QString name;
};

/// Which cell of a file of events says what.
struct EventLayout {
    char separator = ',';
    /// The first comma stands before the fraction of the seconds, as Python's logging and `date -Ins` write it.
    bool hasCommaInStamp = false;
    size_t time = 0;
    std::optional<size_t> end;
    /// The cell `end` holds the time since the start.
    bool endIsDuration = false;
    /// Nothing where the name is all that follows the time.
    std::optional<size_t> name;
    /// Of a time that is a bare number, where the header gives one.
    QString unit;

    std::optional<EventRow> parse(std::string_view line) const;
};

/// From the header, or else from the first rows.
EventLayout eventLayoutOf(std::string_view head);

/// Blank, or a comment.
bool holdsNoEvent(std::string_view line);

} // namespace hws

#pragma once

#include "core/readers/rows/row_table.h"

namespace hws {

/// The stamps of one group, and what was found while they were put in order. All is in microseconds.
struct GroupClock {
    struct Jump {
        double after = 0;
        double by = 0;
    };

    Values stamps;
    std::optional<Jump> summerHour;
    /// The longest that neither summer time nor sorting explains, and the sum of all such.
    std::optional<Jump> stepBack;
    double stepsBack = 0;
    bool wasSorted = false;
};

/// Many steps back are disorder, which sorting mends.
void sortIfDisordered(GroupClock& clock, RowGroup& group);

/// For the stamps of a wall clock in an unknown zone. An hour is taken out only where some zone changes its clocks.
void undoSummerTime(GroupClock& clock);

/// A few long steps back are sorted out where no two stretches of rows have readings of a meter for the same time.
/// Otherwise they are the clock's, and the rows run on.
void mendStepsBack(GroupClock& clock, RowGroup& group, const std::vector<size_t>& meters);

void reportDisorder(RowTable& table, const std::vector<GroupClock>& clocks);

} // namespace hws

#pragma once

#include "core/model/range.h"

#include <QString>

#include <vector>

namespace hws {

struct AxisTicks {
    struct Tick {
        double value = 0;
        QString label;
    };

    std::vector<Tick> ticks;
    /// What was taken out of the labels to keep them short, such as "+1200000". It must be shown.
    QString note;

    QString withNote(const QString& title) const
    {
        return note.isEmpty() ? title : title + QStringLiteral("  ") + note;
    }
};

/// At most about `most` ticks at multiples of 1, 2 or 5, with labels of at most `longestLabel` characters. No tick is
/// closer to the next than `smallestStep`, so 1 gives whole numbers.
AxisTicks axisTicks(Range range, int most, int longestLabel = 7, double smallestStep = 0);

} // namespace hws

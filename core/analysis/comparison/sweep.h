#pragma once

#include "core/analysis/comparison/comparison.h"

namespace hws {

/// Which of the sides is worth choosing. All numbers of sides are indices into Comparison::sides.
struct Sweep {
    struct Point {
        size_t side = 0;
        double time = 0;
        double energy = 0;
    };

    /// The sides whose time and energy are whole.
    std::vector<Point> points;
    /// Those that no other beats in both, the fastest first.
    std::vector<Point> front;
    /// In percent against the fastest.
    double maxSlowdown = 0;
    /// The one recorded setting that tells all sides apart, and its value for each; else empty.
    QString setting;
    QStringList settingValues;

    /// Some side has several runs.
    bool hasRepeats = false;

    // Both need a front.
    const Point& leastEnergy() const { return front.back(); }
    const Point& leastEnergyWithinSlowdown() const;
    double longestWithinSlowdown() const;
};

Sweep sweepOf(const Comparison& comparison, double maxSlowdown);

/// The other sides, no slower than `longest` seconds, whose energy the noise cannot tell from that of the point.
std::vector<size_t> sidesWithinNoise(const Sweep& sweep, const Comparison& comparison, const Sweep::Point& point,
                                     double longest);

} // namespace hws

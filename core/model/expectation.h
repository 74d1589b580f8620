#pragma once

#include "core/model/range.h"

#include <optional>

namespace hws {

/// What shows that a device should have samples at some time.
enum class Witness {
    /// The sampler says itself when it stopped.
    OwnRecord,
    /// Other devices of the same log have rows then.
    SameLog,
    /// Other files of the run have samples then.
    OtherFiles,
    Events,
    /// The log has error lines in place of rows.
    ErrorLines,
    StatedDuration,
    AskedRange,
};

/// The stretch that a device's samples should cover, in its own time. Whoever has evidence widens it, and only
/// core/analysis/energy/coverage.h judges it.
struct Expectation {
    struct End {
        double time = 0;
        Witness witness = Witness::OwnRecord;
    };

    /// Both are empty without any evidence.
    std::optional<End> first;
    std::optional<End> last;

    void widen(Range range, Witness witness);
    void shift(double seconds);
    void keepWithin(Range range);
    bool isBy(Witness witness) const { return last && last->witness == witness; }
};

} // namespace hws

#pragma once

#include "core/model/io_trace.h"
#include "core/model/sampler.h"

namespace hws {

/// What a heatmap needs of a trace's operations, as columns of equal length.
struct IoColumns {
    Values starts;
    /// The seconds over which the bytes of a bin are spread; 0 for an operation.
    Values widths;
    Values ranks;
    /// Twice the number of the IoLayer, and one more for a write.
    Values kinds;
    Values bytes;
    /// How many operations an entry stands for; 0 for a bin.
    Values counts;
};

/// With a `maxPoints`, the operations of a rank and kind that start within one of that many time steps become one
/// entry, so totals stay exact.
IoColumns ioColumns(const IoTrace& trace, size_t maxPoints);

} // namespace hws

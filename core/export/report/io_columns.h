#pragma once

#include "core/model/io_trace.h"
#include "core/model/sampler.h"

namespace hws {

/// What a heatmap needs of a trace's operations, as columns of equal length.
struct IoColumns {
    Values starts;
    Values ranks;
    /// Bit 0 is set for a write, and bit 1 for MPI-IO.
    Values kinds;
    Values bytes;
    /// How many operations an entry stands for.
    Values counts;
};

/// With a `maxPoints`, the operations of a rank and kind that start within one of that many time steps become one
/// entry, so totals stay exact.
IoColumns ioColumns(const IoTrace& trace, size_t maxPoints);

} // namespace hws

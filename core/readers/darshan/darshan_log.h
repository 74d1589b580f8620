#pragma once

#include "core/readers/darshan/job_header.h"

namespace hws {

/// What one of Darshan's two parsers has printed of a log.
struct DarshanLog {
    JobHeader header;
    IoTrace trace;
    std::vector<Warning> warnings;
    /// The text is darshan-parser's, and not darshan-dxt-parser's.
    bool isOfCounters = false;
};

/// Of the same log. The trace takes the place of the bins in the layers that it has.
void addTrace(DarshanLog& counters, DarshanLog traced);

Run runOf(DarshanLog log);

} // namespace hws

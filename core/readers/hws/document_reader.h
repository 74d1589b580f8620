#pragma once

#include "core/readers/hws/long_lists.h"

namespace hws {

/// What one document of an hws file holds.
struct Document {
    /// MPI and PLSSVM write one document for each rank, so a rank that comes again begins a new run.
    bool isWholeRank = false;
    std::optional<int> rank;
    bool wasOverrun = false;
    std::vector<Sampler> samplers;
    std::vector<Fact> facts;
    std::vector<Warning> warnings;
};

/// Never throws Error: what cannot be read becomes a warning, so that the other documents still load.
Document readDocument(const DocumentText& text, const QString& file);

} // namespace hws

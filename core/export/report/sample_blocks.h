#pragma once

#include "core/workspace/output/json_writer.h"
#include "core/workspace/workspace.h"

namespace hws {

/// Where a column lies: in which block, and from which of its characters to which.
struct ColumnPlace {
    size_t block = 0;
    qsizetype begin = 0;
    qsizetype end = 0;
};

void writeColumnPlace(JsonWriter& json, QAnyStringView key, const ColumnPlace& place);

struct StoredSeries {
    ColumnPlace times;
    ColumnPlace values;
    /// The cumulative energy, for a series of power.
    std::optional<ColumnPlace> joules;
    /// For a reduced series, the true mean over the step that leads to each point.
    std::optional<ColumnPlace> means;
    std::vector<size_t> resumptions;
    bool isReduced = false;
};

/// Adds its keys to the open object.
void writeStoredSeries(JsonWriter& json, const Series& series, const StoredSeries& stored);

struct StoredTrace {
    /// Under the names of IoColumns.
    std::vector<std::pair<const char*, ColumnPlace>> columns;
    bool isReduced = false;
};

/// The bulk of a report: Base64 text, of which the page decodes a column only when it needs it.
struct SampleBlocks {
    std::vector<QByteArray> blocks;
    /// By run, sampler and series.
    std::vector<std::vector<std::vector<StoredSeries>>> series;
    /// By derived sampler and series.
    std::vector<std::vector<StoredSeries>> derived;
    /// By run.
    std::vector<std::optional<StoredTrace>> traces;

    bool isReduced() const;
};

/// A block for each sampler and I/O trace, encoded on every core. A `maxPoints` of 0 keeps every sample.
SampleBlocks encodeSamples(const Workspace& workspace, const std::vector<const Sampler*>& derived, size_t maxPoints);

/// What all its samples take in a report, found by encoding them.
qsizetype storedBytes(const Sampler& sampler);

} // namespace hws

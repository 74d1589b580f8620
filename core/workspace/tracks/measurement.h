#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

/// Something whose energy can be measured over a range: a device, or all that count in a run.
struct Meter {
    QString label;
    /// Index into Workspace::runs.
    size_t run = 0;
    /// The charts of its devices' meterOf().
    std::vector<size_t> charts;
    bool isComplete = true;
    /// As RunSummary has it.
    double shortestTrustedStretch = 0;
};

constexpr size_t mostMeasuredRuns = 8;

/// The total of each of the first few selected runs, and then the devices of a lone run.
std::vector<Meter> metersOf(const Workspace& workspace, const Catalog& catalog);
/// How many selected runs with an energy over time that leaves out.
size_t unmeasuredRunCount(const Workspace& workspace, const Catalog& catalog);
/// It has no charts where the run has no energy over time.
Meter totalMeter(const Workspace& workspace, const Catalog& catalog, size_t run);
/// One for each device of the total; none where it has only one, or many.
std::vector<Meter> deviceMeters(const Workspace& workspace, const Catalog& catalog, const Meter& total);

struct Measurement {
    /// As the table of phases has it.
    std::optional<double> joules;
    /// Over the part of the range that was recorded.
    std::optional<double> meanWatts;
    bool isComplete = true;
    bool isTooShort = false;

    /// "1.20 kJ · 480.0 W"
    QString text() const;
};

Measurement measure(const Workspace& workspace, const Catalog& catalog, const Meter& meter, Range time);

} // namespace hws

#pragma once

#include "core/readers/prometheus/devices.h"

namespace hws::prometheus {

/// A longer step than so many usual ones is a hole.
inline constexpr double stepsInHole = 10;

/// How a history falls into runs.
struct Splitting {
    /// The user's; empty for the labels that name a job.
    QString label;
    /// Some series tell of jobs.
    bool hasJobs = false;
    /// Their numbers may repeat from cluster to cluster.
    bool hasClusters = false;
    /// The times that the answers cover without a hole, in order.
    std::vector<Range> periods;

    bool isByJob() const { return label.isEmpty() || label == u"hpc_job" || label == u"jobid"; }
    /// Empty for a series that has none.
    QString jobOf(const Labels& labels) const;
    /// The last that begins by then.
    size_t periodAt(double time) const;
};

/// A time in which a device belonged to the same jobs. Neighbours share a sample, so that every joule is in one.
struct Stretch {
    /// Its times are still milliseconds since 1970.
    Sampler sampler;
    /// Empty for none.
    QString job;
    Exporter exporter = Exporter::Unknown;
    /// Why its energy may be wrong; or empty.
    QString doubt;
};

struct DeviceStretches {
    std::vector<Stretch> stretches;
    bool hasJobs = false;
    /// Between its jobs, without any sample.
    double unseenMs = 0;
};

DeviceStretches stretchesOf(Device device, const Splitting& splitting);

} // namespace hws::prometheus

#pragma once

#include "core/readers/prometheus/answers.h"
#include "core/readers/units.h"

namespace hws::prometheus {

/// Where several watch the same devices, the first counts.
enum class Exporter { Dcgm, Jobstats, NodeExporter, Ceems, Kepler, OldKepler, Unknown };

/// What a series means.
struct Metric {
    QStringView name;
    Exporter exporter = Exporter::Unknown;
    DeviceKind kind = DeviceKind::Other;
    /// "group.metric"; empty for one that keeps its own name.
    QStringView meaning;
    QStringView unit;
    /// To that unit.
    UnitScale scale;

    bool isPower() const;
    bool isCounter() const;
    bool isMeter() const { return isPower() || isCounter(); }
};

/// Its values are the numbers of jobs.
inline constexpr QStringView jobNumberName = u"nvidia_gpu_jobId";

/// A series that overlaps others of its exporter, such as the power of a processor's cores, counts as unknown.
const Metric& metricOf(const RecordedSeries& series);

/// Series that differ only in this label's value add up to their device's; empty for most.
QStringView partLabelOf(const RecordedSeries& series);

/// Without values.
Series emptySeries(const Metric& metric, const QString& name);

} // namespace hws::prometheus

#pragma once

#include "core/readers/prometheus/exporters.h"

namespace hws::prometheus {

/// All series of one piece of hardware, whichever answer, job, pod or MIG slice they came with. The unknown series that
/// have the same labels make a device too, which is only charted.
struct Device {
    /// Without times and series.
    Sampler description;
    /// Whose readings count. The series of another only tell of its jobs.
    Exporter exporter = Exporter::Unknown;
    std::vector<RecordedSeries> series;
};

/// In natural order of their names.
std::vector<Device> devicesOf(std::vector<RecordedSeries> all);

/// The same for series that differ only in their name, or in the part of the device that they stand for.
QString labelKeyOf(const RecordedSeries& series);

} // namespace hws::prometheus

#pragma once

#include "core/workspace/alignment.h"
#include <map>

namespace hws {

/// Every chart of a workspace, with the curves of all its runs paired up. It depends only on which runs are open and
/// on the alignment, not on labels, selection or filters. Everything refers to everything else by index.
struct Catalog {
    struct SamplerRef {
        /// Index into Workspace::runs.
        size_t run = 0;
        size_t sampler = 0;
    };
    struct CurveRef {
        size_t run = 0;
        size_t sampler = 0;
        size_t series = 0;
    };
    struct Device {
        /// As the first run that has it names it.
        DeviceKey key;
        /// At most one for each run.
        std::vector<SamplerRef> samplers;
        /// Its charts are charts[firstChart] and the chartCount - 1 after it.
        size_t firstChart = 0;
        size_t chartCount = 0;
        /// In plain words: "GPU 0 (A100)".
        QString name;
        bool nameHasModel = false;
        /// "#rrggbb", wherever colours tell devices apart and not runs.
        QString color;

        /// "Rank 5 · GPU 0 (A100)"
        QString title() const;
    };
    struct Metric {
        QString group;
        QString metric;
        /// The first few of the columns that readers have given this name.
        QStringList recordedNames;
        /// In plain words: "Power".
        QString title;
        /// As Series::tileOf.
        QString tileOf;

        bool isIn(const View& view) const;
        QString name() const { return group + u'.' + metric; }
        QString recordedName() const { return recordedNames.join(u", "_s); }
    };
    /// A metric that runs recorded in different units has a chart for each unit.
    struct Chart {
        size_t device = 0;
        size_t metric = 0;
        QString unit;
        bool isState = false;
        std::vector<CurveRef> curves;
        /// None unless it is the device's first series in its role.
        SeriesRole role = SeriesRole::None;
        /// What to write after a value.
        QString valueUnit;
    };

    /// By rank, with those that have none last; then by kind, and by name as people count.
    std::vector<Device> devices;
    /// Sorted by group, then metric.
    std::vector<Metric> metrics;
    /// By device, then metric.
    std::vector<Chart> charts;
    bool hasRanks = false;
    TimeAxis timeAxis;
    /// The aligned time that all runs cover together.
    Range timeRange;
    /// Devices that were paired under different names, units that differ, and what could not be aligned.
    std::vector<Warning> warnings;

    /// For each run, the device of each of its samplers.
    std::vector<std::map<DeviceKey, size_t>> devicesOfRuns;

    /// The device that shows the sampler of that name in Workspace::runs[run].
    std::optional<size_t> findDevice(size_t run, const DeviceKey& key) const;
};

Catalog buildCatalog(const Workspace& workspace);

/// A branch of a filter tree. Its leaves are indices into Catalog::devices or Catalog::metrics.
struct FilterBranch {
    /// Empty for the one branch of a flat list.
    QString title;
    std::vector<size_t> leaves;
};

/// Ranks in numeric order and then "All Devices"; or one untitled branch where nothing has a rank.
std::vector<FilterBranch> deviceTree(const Catalog& catalog);
std::vector<FilterBranch> metricTree(const Catalog& catalog);

/// The roles that tell most about a run, in the order in which they are shown.
inline constexpr std::array leadingRoles{SeriesRole::Power,       SeriesRole::Utilisation, SeriesRole::Clock,
                                         SeriesRole::Temperature, SeriesRole::MemoryUsed,  SeriesRole::ThrottleMask};

/// In plain words: "Clocks" for "clock".
QString metricGroupTitle(const QString& group);

/// "Rank 3", or "All Devices" for those without a rank.
QString rankTitle(std::optional<int> rank);

} // namespace hws

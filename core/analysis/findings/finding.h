#pragma once

#include "core/analysis/open_run.h"

namespace hws {

/// Category names with a value each.
using CategoryValues = std::vector<std::pair<QString, QString>>;

/// Something that is worth a look. docs/big-jobs.md has the rules.
struct Finding {
    enum class Kind { Outlier, Cluster, Throttling, Scaling };
    enum class Urgency { None, WorthALook, NeedsAction };

    Kind kind = Kind::Outlier;
    /// One sentence.
    QString message;
    /// Never empty. The message leads with the first.
    QStringList quantities;
    /// Of the first quantity against what is usual; the median where there are several culprits.
    std::optional<double> changePercent;

    /// Never empty.
    std::vector<RunId> runs;
    /// The culprits within a run.
    std::vector<DeviceKey> devices;
    /// What the culprits have in common.
    CategoryValues where;

    /// The chart of the first device that shows it, as "group.metric"; or empty.
    QString metric;
    /// In the first device's own time; without devices, in that of RunSummary::timeline.
    std::optional<Range> time;
    /// Why it was throttled.
    QString reason;
    bool isOfPowerCapAlone = false;

    /// Heat is a fault to mend. A power cap is set on purpose, and what stands out may have its reason.
    Urgency urgency() const
    {
        if (kind != Kind::Throttling)
            return Urgency::WorthALook;
        return isOfPowerCapAlone ? Urgency::None : Urgency::NeedsAction;
    }
};

struct Findings {
    std::vector<Finding> findings;
    /// What could not be checked.
    QStringList notes;
};

} // namespace hws

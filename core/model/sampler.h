#pragma once

#include "core/model/range.h"
#include "core/model/text.h"

#include <optional>
#include <vector>

namespace hws {

using Values = std::vector<double>;

/// Something that is recorded once, such as a device's name or its power limit.
struct Fact {
    QString group;
    QString name;
    QString value;
    /// Empty for the type words `string`, `int`, `float` and `bool`.
    QString unit;

    /// The value with its unit, a long list cut short.
    QString text() const;

    bool operator==(const Fact&) const = default;
};

const Fact* findFact(const std::vector<Fact>& facts, QStringView name);

struct Event {
    QString name;
    double time = 0;

    bool operator==(const Event&) const = default;
};

/// One value for each time of its sampler.
struct Series {
    enum class Kind { Number, Boolean, State };

    QString group;
    QString metric;
    /// As shown. The values are already converted to it.
    QString unit;
    Kind kind = Kind::Number;
    /// NaN is a gap, and nothing is infinite. A state series holds indices into `states`.
    Values values;
    /// The name of each state. For a bitmask, the names of its bits.
    QStringList states;
    /// For a bitmask, the recorded mask of each state; otherwise empty.
    std::vector<quint64> masks;

    /// "group.metric"
    QString name() const { return group + u'.' + metric; }
    bool isState() const { return kind == Kind::State; }
};

/// Tells the samplers of one run apart.
struct DeviceKey {
    std::optional<int> rank;
    QString name;
    /// 2 for the second device of this name and rank.
    int occurrence = 1;

    /// "cpu_device" or "cpu_device #2"
    QString label() const;
    /// "cpu_device (rank 3)"; the same as label() without a rank.
    QString labelWithRank() const;
    /// "3", or "none" without a rank, as data files spell it.
    QString rankText() const;

    bool operator==(const DeviceKey&) const = default;
    /// By rank (rankless first), name and occurrence.
    bool operator<(const DeviceKey& other) const;
};

/// One device on one rank.
struct Sampler {
    DeviceKey device;
    /// Empty where neither the file nor the user names the node.
    QString host;
    /// The wall clock at time 0, in nanoseconds since 1970 UTC.
    std::optional<qint64> originNs;
    /// Another rank of the same node recorded this device too, and that copy counts towards totals.
    bool isDuplicate = false;
    /// Worked out from other data of the run so that it can be charted. It is no recorded device.
    bool isDerived = false;
    /// Where the sampler begins in its file.
    qint64 line = 0;

    /// Seconds: finite and never falling, but they may repeat.
    Values times;
    /// Ascending indices of the samples that follow a pause. No line leads to them.
    std::vector<size_t> resumptions;
    /// In file order, which need not be time order.
    std::vector<Event> events;
    /// In file order.
    std::vector<Series> series;
    std::vector<Fact> facts;
    /// What an energy counter advanced by, where it skipped readings and so is no series.
    std::optional<double> untimedJoules;

    const Series* findSeries(QStringView group, QStringView metric) const;
    /// From the first sample to the last; nothing without samples.
    std::optional<Range> sampledRange() const;
    bool followsPause(size_t sample) const;
};

} // namespace hws

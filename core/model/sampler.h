#pragma once

#include "core/model/expectation.h"
#include "core/model/hardware.h"
#include "core/model/power_sensor.h"
#include "core/model/range.h"
#include "core/model/series.h"

#include <optional>
#include <utility>
#include <vector>

namespace hws {

enum class FactRole { None, Model, PowerLimit, SamplingInterval, StartTime, Pipeline, Cpu, LogicalCores, Gpu };

/// Something that is recorded once, such as a device's name or its power limit.
struct Fact {
    QString group;
    QString name;
    QString value;
    /// Empty for the type words `string`, `int`, `float` and `bool`.
    QString unit;
    FactRole role = FactRole::None;

    /// The value with its unit, a long list cut short.
    QString text() const;

    bool operator==(const Fact&) const = default;
};

/// The first in that role.
const Fact* findFact(const std::vector<Fact>& facts, FactRole role);

/// All but `User` are the sampler's own.
enum class EventRole { User, Started, Paused, Resumed, Stopped };

struct Event {
    QString name;
    double time = 0;
    EventRole role = EventRole::User;
    /// How many occurrences of its phase follow each other from here. It is above 1 only for a long log's steps.
    int count = 1;

    bool operator==(const Event&) const = default;
};

/// A named stretch that opens no phase.
struct Span {
    QString name;
    Range time;
    /// As Event has it.
    int count = 1;
};

/// What a sampler's times are.
struct TimeBase {
    enum class Kind {
        /// Nothing is known of the time, and the axis counts samples.
        SampleCount,
        /// Seconds from a start whose date is unknown.
        Relative,
        /// The stamps name no zone, and were read in UTC or in the zone that was given for all files.
        LocalClock,
        Utc,
    };

    Kind kind = Kind::Relative;
    /// The smallest step that the stamps can show, in seconds.
    double resolution = 0;
    /// At time 0, in seconds after midnight on the local clock, where the stamps give no date for certain.
    std::optional<double> timeOfDay;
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
    Hardware hardware;
    PowerSensor sensor;
    /// Empty where neither the file nor the user names the node.
    QString host;
    /// The wall clock at time 0, in nanoseconds since 1970 UTC.
    std::optional<qint64> originNs;
    TimeBase timeBase;
    /// Another rank or log of the same node recorded this device too, and that copy counts towards totals.
    bool isDuplicate = false;
    /// It is such a copy by its name, but its power says that it is another device.
    bool differsFromItsCopy = false;
    /// Part of its own text is lost.
    bool isCut = false;
    /// Worked out from other data of the run so that it can be charted. It is no recorded device.
    bool isDerived = false;
    /// Where the sampler begins in its file.
    qint64 line = 0;

    /// Seconds: finite and never falling, but they may repeat.
    Column times;
    /// Ascending indices of the samples that follow a pause or a hole. No line leads to them.
    std::vector<size_t> resumptions;
    /// Nobody asked for those pauses: the readings are missing.
    bool pausesAreHoles = false;
    /// A logger wrote it beside the job, and knew neither when that began nor when it ended.
    bool isFromLog = false;
    /// A range was cut from it, and its first or its last sample lies between two recorded ones.
    std::pair<bool, bool> hasInterpolatedEnds;
    Expectation expected;
    /// In file order, which need not be time order.
    std::vector<Event> events;
    /// Beside those that pairs of events make.
    std::vector<Span> spans;
    /// In file order.
    std::vector<Series> series;
    std::vector<Fact> facts;
    /// What an energy counter advanced by, where it skipped readings and so is no series.
    std::optional<double> untimedJoules;

    const Series* findSeries(QStringView group, QStringView metric) const;
    /// The first in that role.
    const Series* findSeries(SeriesRole role) const;
    bool isTimed() const { return timeBase.kind != TimeBase::Kind::SampleCount; }
    /// It says nothing about how long the job ran, or what it used.
    bool isLoneRow() const { return isFromLog && times.size() == 1; }
    /// From the first sample to the last; nothing without samples.
    std::optional<Range> sampledRange() const;
    bool followsPause(size_t sample) const;
};

/// Of an even number of values the lower middle one, so always a value that occurs; 0 where there are none.
double lowerMedian(Values values);

/// The median of the steps forward, over steps from all through the times; 0 where there is none.
double usualStep(const Values& times);
double usualStep(const Column& times);

/// The plain mean of the power readings above 0 within `time`: rough, and only for telling recordings apart.
std::optional<double> usualWatts(const Sampler& sampler, Range time);

/// Both have samples. Its span is negative where they share no time.
Range sharedTime(const Sampler& one, const Sampler& other);

/// From the first sample of any to the last; nothing without samples.
std::optional<Range> sampledRangeOf(const std::vector<Sampler>& samplers);

/// For devices on one time axis, each of which should have samples whenever another has.
void expectAllAlike(std::vector<Sampler>& samplers, Witness witness);

} // namespace hws

#pragma once

#include "core/model/sampler.h"

namespace hws {

/// The one place that gives metric, fact, event and device names a meaning.

enum class MetricRole { Power, Energy, Clock, Utilisation, ThrottleMask };

/// The sampler's series in that role. Parts that overlap it (cores, modules, Cray's accelerators) are never returned.
const Series* findSeries(const Sampler& sampler, MetricRole role);

bool hasRole(const QString& group, const QString& metric, MetricRole role);

/// A cap or a limit is a setting, though it is in watts.
bool isConsumedPower(const Series& series);

enum class FactRole { Model, PowerLimit, SamplingInterval, StartTime };

const Fact* findFact(const Sampler& sampler, FactRole role);

enum class DeviceKind { Cpu, NvidiaGpu, AmdGpu, IntelGpu, CrayNode, Other };

DeviceKind deviceKind(const QString& deviceName);

/// A list that describes the hardware, whatever its length.
bool isFixedList(const QString& metric);

/// The unit of a metric that hws is known to label wrongly, or else the recorded one.
QString correctedUnit(DeviceKind kind, const QString& metric, const QString& recordedUnit);

/// False for what hws writes where a value has no unit: a type word such as `int`, or a sentence.
bool isMeasuringUnit(const QString& unit);

/// What a value in `unit` is multiplied by to give `baseUnit` ("s", "W" or "J"); nothing for a unit of another kind.
std::optional<double> unitScale(const QString& unit, QStringView baseUnit);

enum class EventRole { User, Started, Paused, Resumed, Stopped };

EventRole eventRole(const QString& eventName);

/// The names of the set bits of a throttle mask, "none" for 0, and unknown bits in hexadecimal.
QString throttleReasonText(DeviceKind kind, quint64 mask);

/// The mask without the bits that are no slowdown: idle, and clocks that the user set.
quint64 slowdownBits(DeviceKind kind, quint64 mask);

} // namespace hws

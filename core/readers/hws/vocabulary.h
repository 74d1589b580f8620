#pragma once

#include "core/model/run.h"

namespace hws {

// The one place that gives hws's names a meaning. Other readers call a column what hws would, so that views, custom
// plots and comparisons work across tools, and have its meaning declared here too.

/// From the name of a device.
Hardware hwsHardware(const QString& deviceName);

EventRole eventRole(const QString& eventName);

QString titleOfName(const QString& group, const QString& metric);
/// The role that a name has where its unit fits.
SeriesRole roleOfName(QStringView group, QStringView metric);

/// False for what hws writes where a value has no unit: a type word such as `int`, or a sentence.
bool isMeasuringUnit(const QString& unit);

MaskBits throttleBits(const QString& vendor);

/// Converts the units of the sampler's series, and gives them and its facts their roles and titles.
void declareMeaning(Sampler& sampler, std::vector<Warning>& warnings);

} // namespace hws

#pragma once

#include "core/workspace/heatmap/heatmap.h"

namespace hws {

constexpr QLatin1StringView ioOperationsSubject("io.ops");
constexpr QLatin1StringView ioBytesSubject("io.bytes");

/// The sampler's numeric series of that name, "GROUP.METRIC".
const Series* findSubject(const Sampler& sampler, QStringView what);

bool isIoSubject(const Run& run, QStringView what);

/// The layers in which the run has operations or bins, and Both where that adds two.
std::vector<HeatmapOptions::Layers> layersOf(const Run& run);
HeatmapOptions::Layers shownLayers(const Workspace& workspace);

/// `what`, or the run's most telling subject where that is empty. Throws an Error that lists what the run has.
QString requireSubject(const OpenRun& run, const QString& what);

} // namespace hws

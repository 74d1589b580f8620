#pragma once

#include "core/model/text.h"

namespace hws {

/// What a heatmap shows, and how.
struct HeatmapOptions {
    enum class Rows { Ranks, Devices, Hosts };
    enum class Cell { Mean, Maximum, Minimum, Sum };
    enum class Layers { Posix, MpiIo, Both, Stdio };
    enum class Operations { Reads, Writes, Both };

    // How the command line and workspace files spell the values of each, in their order.
    static constexpr QStringView rowWords = u"rank device host";
    static constexpr QStringView cellWords = u"mean max min sum";
    static constexpr QStringView layerWords = u"posix mpiio both stdio";
    static constexpr QStringView operationWords = u"read write both";

    /// "GROUP.METRIC", "io.ops" or "io.bytes". Empty picks the most telling one.
    QString what;
    /// 0 fits the width.
    int timeBins = 0;
    /// 0 gives each rank a row.
    int rankBins = 0;
    /// Empty gives ranks where the run has them, and otherwise devices.
    std::optional<Rows> rows;
    Cell cell = Cell::Mean;
    /// Both is POSIX and MPI-IO. Empty gives the first layer that the run has.
    std::optional<Layers> layers;
    Operations operations = Operations::Both;
    bool sortByDeviation = false;

    // These change the picture, and no number.
    QString colorMap = u"viridis"_s;
    bool showValues = false;
    int amplify = 0;

    bool operator==(const HeatmapOptions&) const = default;
};

} // namespace hws

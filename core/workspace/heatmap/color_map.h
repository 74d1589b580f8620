#pragma once

#include "core/model/text.h"

#include <vector>

namespace hws {

/// 0xRRGGBB
using Rgb = quint32;

struct ColorMap {
    QString name;
    /// Evenly spaced from the lowest value to the highest, with straight lines in RGB between them.
    std::vector<Rgb> stops;

    /// `position` is clamped to 0..1.
    Rgb at(double position) const;
};

/// Viridis first.
QStringList colorMapNames();

/// In any letter case; the suffix "_r" reverses a map.
std::optional<ColorMap> findColorMap(const QString& name);

/// Blue below the middle and red above.
ColorMap divergingColorMap();

/// Black or white, whichever reads better on that colour.
Rgb textColorOn(Rgb background);

} // namespace hws

#pragma once

#include <QSize>

namespace hws {

enum class ImageFormat { Png, Svg, Pdf };

/// The smallest and the largest side of an exported image, in pixels.
constexpr int minimumImageSide = 100;
constexpr int maximumImageSide = 12000;

struct ImageOptions {
    ImageFormat format = ImageFormat::Png;
    QSize size{1200, 675};
};

} // namespace hws

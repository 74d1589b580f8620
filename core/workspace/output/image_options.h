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
    /// Its size on paper follows from `size` and printDotsPerInch.
    bool isForPrint = false;
    /// In points for print, and otherwise in pixels. 0 suits the text to the size.
    double fontSize = 0;
};

/// A whole number of dots to the inch and to the millimetre, so that each format meets a size exactly.
constexpr int printDotsPerInch = 381;
constexpr int printDotsPerMillimetre = 15;

} // namespace hws

#pragma once

#include "core/export/image_options.h"
#include "widgets/common/theme.h"

#include <QImage>

#include <functional>

class QIODevice;
class QPainter;

namespace hws {

/// Anything that can be exported as an image. It owns what it paints, so it outlives the run that it came from.
struct Picture {
    /// A safe file name without its suffix.
    QString fileStem;
    /// Paints from (0, 0) to `size`, on a filled background. The painter is scaled so that its own font, which has a
    /// pixel size, suits the image. Qt 6.4 writes no clipping into an SVG, so nothing may rely on it.
    std::function<void(QPainter& painter, QSizeF size, const ChartColors& colors)> paint;
};

/// Fills `target`, in the painter's coordinates.
void paintPicture(const Picture& picture, QPainter& painter, const QRectF& target, const ChartColors& colors);

/// Throws Error when the image does not fit into memory.
QImage renderPicture(const Picture& picture, QSize size, const ChartColors& colors = ChartColors::paper());

/// SVG and PDF are vector images; a PDF's page has a point for each pixel. Throws Error.
void writePicture(const Picture& picture, const ImageOptions& options, QIODevice& output,
                  const ChartColors& colors = ChartColors::paper());

} // namespace hws

#pragma once

#include "core/model/text.h"
#include "core/workspace/output/image_options.h"
#include "widgets/common/theme.h"

#include <QImage>

#include <functional>
#include <memory>

class QIODevice;
class QPainter;

namespace hws {

/// What the export dialog may change in a picture.
struct Retouch {
    /// It is shown each text with what that is, such as "Title", and may replace it.
    std::function<void(const QString& kind, QString& text)> text;
    /// It is asked about each panel of a figure, from the top.
    std::function<bool(const QString& name)> keepsPanel;

    /// A series without a label is not in the legend, so there is nothing to edit.
    void seriesLabel(QString& label) const
    {
        if (!label.isEmpty())
            text(u"Series"_s, label);
    }
};

/// Anything that can be exported as an image. It owns what it paints, so it outlives the run that it came from.
struct Picture {
    /// A safe file name without its suffix.
    QString fileStem;
    /// Paints from (0, 0) to `size`, on a filled background. The painter is scaled so that its own font, which has a
    /// pixel size, suits the image. Qt 6.4 writes no clipping into an SVG, so nothing may rely on it.
    std::function<void(QPainter& painter, QSizeF size, const ChartColors& colors)> paint;
    /// May be empty.
    std::function<Picture(const Retouch&)> retouched;
};

template <typename Content>
Picture pictureOf(const QString& fileStem, Content content,
                  const std::function<void(const Content&, QPainter&, const QRectF&, const ChartColors&)>& paint,
                  const std::function<void(Content&, const Retouch&)>& retouch)
{
    const auto kept = std::make_shared<const Content>(std::move(content));
    return {fileStem,
            [kept, paint](QPainter& painter, QSizeF size, const ChartColors& colors) {
                paint(*kept, painter, QRectF(QPointF(), size), colors);
            },
            [=](const Retouch& edit) {
                Content changed = *kept;
                retouch(changed, edit);
                return pictureOf<Content>(fileStem, std::move(changed), paint, retouch);
            }};
}

/// Fills ImageOptions::size, in the painter's coordinates.
void paintPicture(const Picture& picture, QPainter& painter, const ImageOptions& options, const ChartColors& colors);

/// Throws Error when the image does not fit into memory.
QImage renderPicture(const Picture& picture, const ImageOptions& options,
                     const ChartColors& colors = ChartColors::paper());

/// SVG and PDF are vector images; unless it is for print, a PDF's page has a point for each pixel. Throws Error.
void writePicture(const Picture& picture, const ImageOptions& options, QIODevice& output,
                  const ChartColors& colors = ChartColors::paper());

} // namespace hws

#include "widgets/export/picture.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "widgets/common/figure_text.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace hws {
namespace {

/// Text grows with the image beyond the first size, and shrinks with it below the second.
double pictureScale(QSizeF size)
{
    const auto fit = [size](QSizeF layout) {
        return std::min(size.width() / layout.width(), size.height() / layout.height());
    };
    return std::max(fit({800, 450}), std::min(1.0, fit({420, 240})));
}

void paintOnDevice(const Picture& picture, QPaintDevice& device, QSize size, const ChartColors& colors)
{
    QPainter painter;
    if (!painter.begin(&device))
        throw Error(u"the image cannot be drawn; choose another size or format"_s);
    paintPicture(picture, painter, QRectF(QPointF(), size), colors);
}

void writeSvg(const Picture& picture, QSize size, QIODevice& output, const ChartColors& colors)
{
    constexpr int cssPixelsPerInch = 96;
    QSvgGenerator generator;
    generator.setOutputDevice(&output);
    generator.setResolution(cssPixelsPerInch);
    generator.setSize(size);
    generator.setViewBox(QRect(QPoint(), size));
    // Qt does not escape the title, and the stem needs no escaping.
    generator.setTitle(picture.fileStem);
    generator.setDescription(u"Drawn by hws-viewer"_s);
    paintOnDevice(picture, generator, size, colors);
}

void writePdf(const Picture& picture, QSize size, QIODevice& output, const ChartColors& colors)
{
    constexpr int pointsPerInch = 72;
    QPdfWriter writer(&output);
    writer.setTitle(picture.fileStem);
    writer.setCreator(u"hws-viewer"_s);
    writer.setResolution(pointsPerInch);
    writer.setPageSize(QPageSize(size, QString(), QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOnDevice(picture, writer, size, colors);
}

} // namespace

void paintPicture(const Picture& picture, QPainter& painter, const QRectF& target, const ChartColors& colors)
{
    const double scale = pictureScale(target.size());
    QFont font = withoutColorFringes(QGuiApplication::font());
    font.setPixelSize(13);
    font.setHintingPreference(QFont::PreferNoHinting);

    painter.save();
    painter.fillRect(target, colors.background);
    painter.translate(target.topLeft());
    painter.scale(scale, scale);
    painter.setFont(font);
    picture.paint(painter, target.size() / scale, colors);
    painter.restore();
}

QImage renderPicture(const Picture& picture, QSize size, const ChartColors& colors)
{
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull())
        throw Error(u"there is not enough memory for the image; choose a smaller size"_s);
    paintOnDevice(picture, image, size, colors);
    return image;
}

void writePicture(const Picture& picture, const ImageOptions& options, QIODevice& output, const ChartColors& colors)
{
    // Qt's vector writers do not report a failed write, so they write to memory.
    QByteArray bytes;
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::WriteOnly);
    if (options.format == ImageFormat::Svg)
        writeSvg(picture, options.size, buffer, colors);
    else if (options.format == ImageFormat::Pdf)
        writePdf(picture, options.size, buffer, colors);
    else if (!renderPicture(picture, options.size, colors).save(&buffer, "PNG"))
        throw Error(u"the image cannot be encoded; choose a smaller size"_s);
    if (output.write(bytes) != bytes.size())
        throw Error(u"the image cannot be written: %1"_s.arg(output.errorString()));
}

} // namespace hws

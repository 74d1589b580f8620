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

constexpr int pointsPerInch = 72;
constexpr int layoutFontPixels = 13;

/// Text grows with the image beyond the first size, and shrinks with it below the second.
double pictureScale(const ImageOptions& options)
{
    if (options.isForPrint)
        return (options.fontSize > 0 ? options.fontSize : 8) / pointsPerInch * printDotsPerInch / layoutFontPixels;
    if (options.fontSize > 0)
        return options.fontSize / layoutFontPixels;
    const QSizeF size = options.size;
    const auto fit = [size](QSizeF layout) {
        return std::min(size.width() / layout.width(), size.height() / layout.height());
    };
    return std::max(fit({800, 450}), std::min(1.0, fit({420, 240})));
}

/// By its real name: a browser does not know Qt's "Sans Serif".
QFont pictureFont()
{
    QFont font = withoutColorFringes(QGuiApplication::font());
    font.setFamily(QFontInfo(font).family());
    font.setPixelSize(layoutFontPixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void paintOnDevice(const Picture& picture, QPaintDevice& device, const ImageOptions& options, const ChartColors& colors)
{
    QPainter painter;
    if (!painter.begin(&device))
        throw Error(u"the image cannot be drawn; choose another size or format"_s);
    paintPicture(picture, painter, options, colors);
}

void writeSvg(const Picture& picture, const ImageOptions& options, QIODevice& output, const ChartColors& colors)
{
    constexpr int cssPixelsPerInch = 96;
    QSvgGenerator generator;
    generator.setOutputDevice(&output);
    generator.setResolution(options.isForPrint ? printDotsPerInch : cssPixelsPerInch);
    generator.setSize(options.size);
    generator.setViewBox(QRect(QPoint(), options.size));
    // Qt does not escape the title, and the stem needs no escaping.
    generator.setTitle(picture.fileStem);
    generator.setDescription(u"Drawn by hws-viewer"_s);
    paintOnDevice(picture, generator, options, colors);
}

void writePdf(const Picture& picture, const ImageOptions& options, QIODevice& output, const ChartColors& colors)
{
    QPdfWriter writer(&output);
    writer.setTitle(picture.fileStem);
    writer.setCreator(u"hws-viewer"_s);
    writer.setResolution(options.isForPrint ? printDotsPerInch : pointsPerInch);
    writer.setPageSize(options.isForPrint ? QPageSize(QSizeF(options.size) / printDotsPerMillimetre,
                                                      QPageSize::Millimeter, QString(), QPageSize::ExactMatch)
                                          : QPageSize(options.size, QString(), QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOnDevice(picture, writer, options, colors);
}

} // namespace

void paintPicture(const Picture& picture, QPainter& painter, const ImageOptions& options, const ChartColors& colors)
{
    const double scale = pictureScale(options);
    painter.save();
    painter.fillRect(QRect(QPoint(), options.size), colors.background);
    painter.scale(scale, scale);
    painter.setFont(pictureFont());
    picture.paint(painter, QSizeF(options.size) / scale, colors);
    painter.restore();
}

QImage renderPicture(const Picture& picture, const ImageOptions& options, const ChartColors& colors)
{
    QImage image(options.size, QImage::Format_RGB32);
    if (image.isNull())
        throw Error(u"there is not enough memory for the image; choose a smaller size"_s);
    paintOnDevice(picture, image, options, colors);
    if (options.isForPrint) {
        image.setDotsPerMeterX(printDotsPerMillimetre * 1000);
        image.setDotsPerMeterY(printDotsPerMillimetre * 1000);
    }
    return image;
}

void writePicture(const Picture& picture, const ImageOptions& options, QIODevice& output, const ChartColors& colors)
{
    // Qt's vector writers do not report a failed write, so they write to memory.
    QByteArray bytes;
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::WriteOnly);
    if (options.format == ImageFormat::Svg)
        writeSvg(picture, options, buffer, colors);
    else if (options.format == ImageFormat::Pdf)
        writePdf(picture, options, buffer, colors);
    else if (!renderPicture(picture, options, colors).save(&buffer, "PNG"))
        throw Error(u"the image cannot be encoded; choose a smaller size"_s);
    // Where that font is missing, another of its kind must stand in. Text has its quotes escaped, so this finds none of
    // it.
    if (const QByteArray family = "font-family=\"" + pictureFont().family().toUtf8();
        options.format == ImageFormat::Svg)
        bytes.replace(family + '"', family + ", Helvetica, Arial, sans-serif\"");
    if (output.write(bytes) != bytes.size())
        throw Error(u"the image cannot be written: %1"_s.arg(output.errorString()));
}

} // namespace hws

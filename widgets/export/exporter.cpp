#include "widgets/export/exporter.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "core/workspace/output/output_file.h"
#include "widgets/common/failure.h"
#include "widgets/common/file_dialogs.h"
#include "widgets/export/figure_dialog.h"

#include <QBuffer>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QPrintDialog>
#include <QPrinter>

namespace hws {
namespace {

void printOnPage(const Picture& picture, QPrinter& printer)
{
    QPainter painter;
    if (!painter.begin(&printer))
        throw Error(u"Printing failed; check the printer, or the file that it prints to"_s);
    const QSize size = FigureDialog::rememberedSize();
    const double scale = std::min(double(printer.width()) / size.width(), double(printer.height()) / size.height());
    painter.scale(scale, scale);
    paintPicture(picture, painter, {.size = size}, ChartColors::paper());
}

} // namespace

Exporter::Exporter(std::function<QStringList()> inputs)
    : m_inputs(std::move(inputs))
{
}

Exporter::~Exporter()
{
    for (const BackgroundWork& write : m_writes)
        write.wait();
}

void Exporter::addActions(QMenu& menu, const Exportable& exportable)
{
    const Picture& picture = exportable.picture;
    menu.addAction(u"P&NG Image…"_s, this, [this, picture] { saveImage(picture, ImageFormat::Png, u"png"_s); });
    menu.addAction(u"&SVG Image…"_s, this, [this, picture] { saveImage(picture, ImageFormat::Svg, u"svg"_s); });
    menu.addAction(u"P&DF Document…"_s, this, [this, picture] { saveImage(picture, ImageFormat::Pdf, u"pdf"_s); });
    menu.addSeparator();
    for (const Exportable::Data& data : exportable.data) {
        menu.addAction(u"Data (&%1)…"_s.arg(data.suffix.toUpper()), this, [this, data, stem = picture.fileStem] {
            save(u"Export Data"_s, stem + u'.' + data.suffix, data.contents);
        });
    }
    menu.addSeparator();
    menu.addAction(u"Copy &Image"_s, this, [this, picture] { copyImage(picture); });
    menu.addAction(u"&Print…"_s, this, [this, picture] { print(picture); });
}

void Exporter::save(const QString& title, const QString& suggestedName, const std::function<QByteArray()>& contents)
{
    saveWith(title, suggestedName,
             [contents](const QString& path, const QStringList& inputs) { writeFile(path, inputs, contents()); });
}

void Exporter::saveWith(const QString& title, const QString& suggestedName, const Write& write,
                        const std::function<void()>& afterwards)
{
    askWhereToSave(m_window, title, suggestedName,
                   [this, write, afterwards](const QString& path) { writeInBackground(path, write, afterwards); });
}

void Exporter::copyImage(const Picture& picture)
{
    if (attempt([&] {
            QGuiApplication::clipboard()->setImage(renderPicture(picture, {.size = FigureDialog::rememberedSize()}));
        }))
        emit progressed(u"Copied the image"_s);
}

void Exporter::print(const Picture& picture)
{
    auto printer = std::make_shared<QPrinter>(QPrinter::HighResolution);
    printer->setPageOrientation(QPageLayout::Landscape);
    printer->setDocName(picture.fileStem);
    auto* dialog = new QPrintDialog(printer.get(), m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this,
            [this, picture, printer] { attempt([&] { printOnPage(picture, *printer); }); });
    dialog->QDialog::open();
}

void Exporter::saveImage(const Picture& picture, ImageFormat format, const QString& suffix)
{
    auto* dialog = new FigureDialog(picture, suffix.toUpper(), m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog, picture, format, suffix] {
        // Charts can be painted on this thread only.
        QByteArray bytes;
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::WriteOnly);
        if (attempt([&] { writePicture(dialog->picture(), dialog->options(format), buffer, dialog->colors()); }))
            save(dialog->windowTitle(), picture.fileStem + u'.' + suffix, [bytes] { return bytes; });
    });
    dialog->open();
}

void Exporter::writeInBackground(const QString& path, const Write& write, const std::function<void()>& afterwards)
{
    const QString name = printable(QDir::toNativeSeparators(path));
    emit progressed(u"Writing %1…"_s.arg(name));
    const auto failure = std::make_shared<std::optional<QString>>();
    const auto work = m_writes.emplace(m_writes.end(), [write, path, failure, inputs = m_inputs()] {
        *failure = failureOf([&] { write(path, inputs); });
    });
    work->whenDone(this, [this, work, failure, path, name, afterwards] {
        m_writes.erase(work);
        emit progressed(*failure ? QString() : u"Saved %1"_s.arg(name));
        if (*failure) {
            emit failed(**failure);
            return;
        }
        if (afterwards)
            afterwards();
        emit saved(path);
    });
}

bool Exporter::attempt(const std::function<void()>& work)
{
    const std::optional<QString> failure = failureOf(work);
    if (failure)
        emit failed(*failure);
    return !failure;
}

} // namespace hws

#include "app/window/launch.h"

#include "app/cli/memory.h"
#include "app/cli/terminal.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "app/window/preferences.h"
#include "core/opening/growing/growing_files.h"
#include "widgets/chart/plot_painter.h"
#include "widgets/common/failure.h"
#include "widgets/common/icons.h"
#include "widgets/heatmap/heatmap_painter.h"
#include "widgets/sheet/drawing.h"
#include "widgets/tracks/figure_painter.h"

#include <QLocale>

#include <array>
#include <cstdlib>

namespace hws {
namespace {

/// Qt is given no arguments but the program's name: it would take --title and others for its own.
struct QtArguments {
    std::array<char*, 2> words;
    int count = 1;
};

/// A load may be under way, so no destructor must run.
[[noreturn]] void exitAtOnce(const QString& cause)
{
    cli::printMessage(u"hws-viewer: "_s + cause);
    std::_Exit(cli::Failed);
}

[[noreturn]] void exitWithoutDisplay()
{
    exitAtOnce(u"there is no display to open a window on; write a report with --export-html FILE, or see --help for "
               u"the other actions that need none"_s);
}

bool namesDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

/// Qt aborts where the display that is named does not answer, as after a lost ssh connection.
void handleStartupMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    if (type == QtFatalMsg)
        exitWithoutDisplay();
    // Qt would wait for ever for the thread that it could not start.
    if (message.startsWith(u"QThread::start"))
        exitAtOnce(u"there is not enough memory, or no thread left, to open a window; raise the limit"_s);
    cli::printMessage(message);
}

/// Qt remarks on a locale that is not UTF-8 and on a missing runtime folder, as a batch job has. Neither touches an
/// image.
void dropStartupRemarks(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    if (type == QtFatalMsg)
        cli::printMessage(message);
}

int showUntilClosed(const cli::Options& options, char* programName, const std::function<void(MainWindow&)>& shown)
{
    preferences::initialise();
    cli::keepLittleFreedMemory();
    OpenRequest withAnswers = options.request();
    withAnswers.load.answers = preferences::logAnswers();
    withAnswers.load.growing = std::make_shared<GrowingFiles>(withAnswers.follows);
    // Reading the files takes about as long as starting Qt, so the two go on side by side.
    LoadJob job = startOpening(withAnswers);

    QLocale::setDefault(QLocale::c());
    const QtMessageHandler usualHandler = qInstallMessageHandler(handleStartupMessage);
    QtArguments arguments{{programName}};
    const Application application(arguments.count, arguments.words.data());
    qInstallMessageHandler(usualHandler);
    QApplication::setWindowIcon(applicationIcon());
    applyTheme(preferences::theme());

    MainWindow window(options.report());
    window.loader().enqueue([&job] { return std::move(job); });
    window.loader().collect();
    window.show();
    if (shown)
        shown(window);
    return QApplication::exec();
}

} // namespace

int runWindow(const cli::Options& options, char* programName, const std::function<void(MainWindow&)>& shown)
{
    if (!namesDisplay())
        exitWithoutDisplay();
    int exitCode = cli::Done;
    if (const std::optional<QString> failure =
            failureOf([&] { exitCode = showUntilClosed(options, programName, shown); }))
        exitAtOnce(*failure);
    // Every export has been finished by now. A read that hangs is not waited for, and no destructor may run beside it.
    if (!BackgroundWork::waitForAll(std::chrono::seconds(1)))
        std::_Exit(exitCode);
    return exitCode;
}

int runImageAction(const cli::Options& options, char* programName)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plugin may ask for a display of its own.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QApplication::setDesktopSettingsAware(false);
    const QtMessageHandler usualHandler = qInstallMessageHandler(dropStartupRemarks);
    QtArguments arguments{{programName}};
    const QApplication application(arguments.count, arguments.words.data());
    qInstallMessageHandler(usualHandler);
    cli::ImageWriters images;
    images.plot = [](const Plot& plot, const PlotZoom& zoom, const ImageOptions& image, QIODevice& output) {
        writePicture(plotPicture(plot, zoom, timeExtent(plot)), image, output);
    };
    images.heatmap = writeHeatmapImage;
    images.figure = [](const StackedFigure& figure, const ImageOptions& image, QIODevice& output) {
        writePicture(figureExportable(figure).picture, image, output);
    };
    images.box = [](const Box& box, const ImageOptions& image, QIODevice& output) {
        writePicture(boxPicture(box), image, output);
    };
    return cli::runAction(options, images);
}

} // namespace hws

#include "app/window/launch.h"

#include "app/cli/terminal.h"
#include "app/window/main_window.h"
#include "app/window/settings.h"
#include "widgets/chart/plot_painter.h"
#include "widgets/common/icons.h"
#include "widgets/heatmap/heatmap_painter.h"

#include <QApplication>
#include <QLocale>

#include <array>
#include <cstdlib>

namespace hws {
namespace {

/// Qt is given no arguments: it would take --title and others for its own.
class Application
{
public:
    explicit Application(char* programName)
        : m_arguments{programName, nullptr}
        , m_application(m_count, m_arguments.data())
    {
    }

private:
    int m_count = 1;
    std::array<char*, 2> m_arguments;
    QApplication m_application;
};

[[noreturn]] void exitWithoutDisplay()
{
    cli::printMessage(u"hws-viewer: there is no display to open a window on; write a report with --export-html FILE, "
                      u"or see --help for the other actions that need none"_s);
    // A load may be under way, so no destructor must run.
    std::_Exit(cli::Failed);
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
    cli::printMessage(message);
}

} // namespace

int runWindow(const cli::Options& options, char* programName, const std::function<void(MainWindow&)>& shown)
{
    if (!namesDisplay())
        exitWithoutDisplay();

    // Reading the files takes about as long as starting Qt, so the two go on side by side.
    LoadJob job = startOpening(options);

    settings::initialise();
    QLocale::setDefault(QLocale::c());
    const QtMessageHandler usualHandler = qInstallMessageHandler(handleStartupMessage);
    const Application application(programName);
    qInstallMessageHandler(usualHandler);
    QApplication::setWindowIcon(applicationIcon());
    applyTheme(settings::theme());

    MainWindow window(options.report);
    window.loader().enqueue([&job] { return std::move(job); });
    window.loader().collect();
    window.show();
    if (shown)
        shown(window);
    return QApplication::exec();
}

int runImageAction(const cli::Options& options, char* programName)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plugin may ask for a display of its own.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QApplication::setDesktopSettingsAware(false);
    const Application application(programName);
    cli::ImageWriters images;
    images.plot = [](const Plot& plot, const PlotZoom& zoom, const ImageOptions& image, QIODevice& output) {
        writePicture(plotPicture(plot, zoom, timeExtent(plot)), image, output);
    };
    images.heatmap = writeHeatmapImage;
    return cli::runAction(options, images);
}

} // namespace hws

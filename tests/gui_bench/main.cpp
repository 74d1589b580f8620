// hws-window-bench NAME[,NAME...] [FILE...] opens the viewer's own window and prints one JSON object.
//
// "start" does nothing more, so the whole process can be timed from outside: it ends when the first charts are
// painted or, without a file, when the empty window is. The other names are those of measure().

#include "app/cli/terminal.h"
#include "app/window/launch.h"
#include "app/window/main_window.h"
#include "tests/gui_bench/measurements.h"
#include "widgets/common/failure.h"

#include <QJsonDocument>
#include <QSettings>
#include <QTemporaryDir>

#include <cstdio>
#include <cstdlib>

namespace hws::bench {
namespace {

QJsonObject figuresOf(MainWindow& window, const QStringList& names, bool hasFiles, const QElapsedTimer& sinceStart)
{
    if (hasFiles || names != QStringList{u"start"_s})
        awaitCharts(window);
    else
        awaitPaint(window);
    QJsonObject figures{{u"start_ms"_s, static_cast<double>(sinceStart.nsecsElapsed()) / 1e6}};
    for (const QString& name : names) {
        const QJsonObject more = name == u"start" ? QJsonObject() : measure(window, name);
        for (auto figure = more.begin(); figure != more.end(); ++figure)
            figures.insert(figure.key(), figure.value());
    }
    return figures;
}

} // namespace
} // namespace hws::bench

int main(int argc, char** argv)
{
    using namespace hws;
    QElapsedTimer sinceStart;
    sinceStart.start();
    if (argc < 2) {
        cli::printMessage(
            u"usage: hws-window-bench start|zoom|timeline|zoom-baseline|filter|tab|scroll|memory|follow[,...] [FILE...]"_s);
        return cli::WrongUsage;
    }
    const QStringList names = QString::fromLocal8Bit(argv[1]).split(u',');
    cli::Options options;
    for (int argument = 2; argument < argc; ++argument)
        options.inputs << QString::fromLocal8Bit(argv[argument]);

    // The user's own layout must neither change the figures nor be changed.
    QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());

    return runWindow(options, argv[0], [&](MainWindow& window) {
        const std::optional<QString> failure = failureOf(
            [&] { cli::printOutput(QJsonDocument(bench::figuresOf(window, names, argc > 2, sinceStart)).toJson()); });
        if (failure)
            cli::printMessage(*failure);
        settings.remove();
        std::fflush(stdout);
        // Taking the window down is no part of any figure.
        std::_Exit(failure ? cli::Failed : cli::Done);
    });
}

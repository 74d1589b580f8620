#include "tests/gui/support/viewer.h"
#include "tests/support/programs.h"

#include <QDir>

using namespace hws;
using namespace hws::test;

namespace {

Finished runWithoutDisplay(const QStringList& arguments, const QString& settings = {})
{
    return runProgram(QStringLiteral(HWS_VIEWER_PROGRAM), arguments,
                      u"unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM XDG_RUNTIME_DIR; "_s + settings);
}

} // namespace

class ProgramTest : public QObject
{
    Q_OBJECT

private slots:
    void aWindowWithoutADisplayNamesTheReport()
    {
        for (const QString& platform : {QString(), u"QT_QPA_PLATFORM=none"_s}) {
            const Finished finished = runWithoutDisplay({recording(u"before"_s)}, platform);
            QCOMPARE(finished.exitCode, 1);
            QVERIFY(finished.errors.contains("--export-html"));
        }
    }

    /// The load begins before Qt does. A platform that does not exist ends the program just after Qt has looked.
    void loadingEarlyLeavesQtItsMainThread()
    {
        for (int start = 0; start < 30; ++start) {
            const Finished finished = runWithoutDisplay({recording(u"before"_s)}, u"QT_QPA_PLATFORM=none"_s);
            QVERIFY2(!finished.errors.contains("main() thread"), finished.errors.constData());
        }
    }

    void actionsWithoutImagesNeedNoPlatformPlugin()
    {
        QCOMPARE(runWithoutDisplay({u"--summary"_s, recording(u"before"_s)}, u"QT_QPA_PLATFORM=none"_s).exitCode, 0);
    }

    /// Unlike hws-report, this program adopts the locale, because Qt does.
    void localeAndTimeZoneChangeNoImage()
    {
        const Scratch scratch;
        const QStringList settings = foreignSettings(scratch);
        if (settings.isEmpty())
            QSKIP("the sources of the German locale are not installed");
        const QString input = scratch.write(u"größe.yaml"_s, fileContents(recording(u"mpi_4_ranks"_s)));
        const QString folder = scratch.path(u"büro"_s);
        const auto images = [&](const QString& setting) {
            QDir(folder).removeRecursively();
            const Finished plots = runWithoutDisplay({u"--export-plots"_s, folder, u"--format=svg"_s, u"--rank=1"_s,
                                                      u"--metric=power"_s, u"--range=0.5:1.5"_s, input},
                                                     setting);
            const Finished heatmap = runWithoutDisplay(
                {u"--heatmap=power.power_usage"_s, u"--format=svg"_s, u"--values"_s, u"--xbins=7"_s, input}, setting);
            QByteArrayList all{plots.errors + heatmap.errors, heatmap.output};
            for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files))
                all << fileContents(file.filePath());
            return all;
        };
        const QByteArrayList plain = images({});
        QVERIFY(plain.size() > 2 && plain[1].contains("</svg>"));
        QCOMPARE(plain[0], "");
        for (const QString& setting : settings)
            QCOMPARE(images(setting), plain);
    }

    void imagesNeedNoDisplay()
    {
        const Scratch scratch;
        const QString job = scratch.write(u"job.yaml"_s, flatJob(2, 5));
        const QDir folder(scratch.path(u"plots"_s));
        QCOMPARE(runWithoutDisplay(
                     {u"--export-plots"_s, folder.path(), u"--format"_s, u"png"_s, u"--size"_s, u"640x360"_s, job})
                     .exitCode,
                 0);
        const QStringList files = folder.entryList(QDir::Files);
        QCOMPARE(files.size(), 4);
        QCOMPARE(QImage(folder.filePath(files.first())).size(), QSize(640, 360));
    }
};

HWS_TEST_SUITE(ProgramTest)
#include "program_test.moc"

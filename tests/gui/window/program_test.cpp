#include "tests/gui/support/viewer.h"

#include <QDir>
#include <QProcess>

using namespace hws;
using namespace hws::test;

namespace {

struct Finished {
    int exitCode = 0;
    QByteArray errors;
};

Finished runWithoutDisplay(const QStringList& arguments, const QString& platform = {})
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : {u"DISPLAY"_s, u"WAYLAND_DISPLAY"_s, u"QT_QPA_PLATFORM"_s})
        environment.remove(name);
    if (!platform.isEmpty())
        environment.insert(u"QT_QPA_PLATFORM"_s, platform);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QStringLiteral(HWS_VIEWER_PROGRAM), arguments);
    const bool exited = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardError()};
}

} // namespace

class ProgramTest : public QObject
{
    Q_OBJECT

private slots:
    void aWindowWithoutADisplayNamesTheReport()
    {
        for (const QString& platform : {QString(), u"no-such-platform"_s}) {
            const Finished finished = runWithoutDisplay({recording(u"before"_s)}, platform);
            QCOMPARE(finished.exitCode, 1);
            QVERIFY(finished.errors.contains("--export-html"));
        }
    }

    void actionsWithoutImagesNeedNoPlatformPlugin()
    {
        QCOMPARE(runWithoutDisplay({u"--summary"_s, recording(u"before"_s)}, u"no-such-platform"_s).exitCode, 0);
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

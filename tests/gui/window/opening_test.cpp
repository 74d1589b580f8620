#include "app/window/preferences.h"
#include "tests/gui/support/viewer.h"
#include "views/panels/warnings_panel.h"
#include "views/start_page.h"
#include "widgets/common/banner.h"

#include <QApplication>
#include <QDir>
#include <QInputDialog>
#include <QListWidget>
#include <QSemaphore>
#include <QThread>

using namespace hws;
using namespace hws::test;

namespace {

/// A load that lasts until it is told to stop, and then brings something all the same.
std::function<LoadJob()> endlessLoad(const std::shared_ptr<QSemaphore>& ended)
{
    return [ended] {
        return startLoad(u"Waiting"_s, [ended](LoadProgress& progress) {
            while (!progress.stopRequested)
                QThread::msleep(1);
            ended->release();
            return LoadOutcome{.errors = {u"a stale result"_s}};
        });
    };
}

} // namespace

class OpeningTest : public QObject
{
    Q_OBJECT

private slots:
    void startPageOpensTheExample()
    {
        Viewer viewer;
        QVERIFY(!viewer.showsDock(u"devices"_s));
        viewer.click(u"startExample"_s);
        viewer.waitForLoad();
        QCOMPARE(viewer.windowTitle(), u"example — hws-viewer"_s);
        QVERIFY(viewer.showsDock(u"devices"_s));
        viewer.trigger(u"reload"_s);
        viewer.waitForLoad();
        QCOMPARE(viewer.failure(), QString());
        QCOMPARE(viewer.workspace().runs.size(), 1U);
    }

    void droppedFilesAreCompared()
    {
        Viewer viewer({recording(u"before"_s)});
        QCOMPARE(viewer.charts().first()->plot().curves.size(), 1U);
        viewer.drop({recording(u"after"_s)});
        const Plot& plot = viewer.charts().first()->plot();
        QCOMPARE(plot.curves.size(), 2U);
        QCOMPARE(plot.curves[1].label, u"after"_s);
        QVERIFY(plot.curves[0].color != plot.curves[1].color);
        QCOMPARE(viewer.windowTitle(), u"before, after — hws-viewer"_s);
    }

    void aBadFileIsNamedAndTheRestOpens()
    {
        const Scratch scratch;
        const QString odd = scratch.write(u"größe #1 %20.yaml"_s, fileContents(recording(u"before"_s)));
        const Viewer viewer({scratch.write(u"<b>empty.yaml"_s, ""), odd});
        QVERIFY(viewer.failure().contains(u"<b>empty.yaml"));
        QCOMPARE(preferences::recentFiles(), QStringList{odd});
    }

    void recentFilesReopen()
    {
        Viewer viewer({recording(u"before"_s)});
        viewer.trigger(u"closeAll"_s);
        auto& recent = viewer.find<QListWidget>({}, &viewer.find<StartPage>());
        recent.setCurrentRow(0);
        QTest::keyClick(&recent, Qt::Key_Return);
        viewer.waitForLoad();
        QCOMPARE(viewer.windowTitle(), u"before — hws-viewer"_s);
    }

    void theSystemCanHandOverAFile()
    {
        Viewer viewer;
        QFileOpenEvent event(QUrl::fromLocalFile(recording(u"after"_s)));
        QApplication::sendEvent(qApp, &event);
        viewer.waitForLoad();
        QCOMPARE(viewer.windowTitle(), u"after — hws-viewer"_s);
    }

    void aFolderIsComparedOrMerged()
    {
        const Scratch folder;
        for (const QString& name : {u"rank0.yaml"_s, u"rank1.yaml"_s})
            folder.write(name, fileContents(recording(u"cpu_only"_s)));
        Viewer viewer;
        viewer.drop({folder.path()});
        QCOMPARE(viewer.workspace().runs.size(), 2U);
        QCOMPARE(viewer.windowTitle(), QDir(folder.path()).dirName() + u" — hws-viewer"_s);
        for (QPushButton* button : viewer.find<Banner>(u"joinOffer"_s).findChildren<QPushButton*>()) {
            if (button->text() == u"Make One Run")
                button->click();
        }
        viewer.waitForLoad();
        QCOMPARE(viewer.workspace().runs.size(), 1U);
        viewer.drop({folder.path()});
        viewer.trigger(u"ranksPerNode"_s);
        viewer.find<QInputDialog>().setIntValue(2);
        viewer.find<QInputDialog>().accept();
        viewer.waitForLoad();
        QCOMPARE(viewer.workspace().runs.size(), 3U);
        const Run& job = *viewer.workspace().runs[0].run;
        QCOMPARE(job.samplers.size(), 2U);
        QVERIFY(job.samplers[1].isDuplicate);
        QCOMPARE(viewer.workspace().runs[1].run->samplers.size(), 1U);
    }

    void warningsStayInTheirDock()
    {
        Viewer viewer({recording(u"truncated"_s)});
        QVERIFY(viewer.find<WarningsPanel>().toPlainText().contains(u"truncated.yaml:"));
        viewer.trigger(u"closeAll"_s);
        QVERIFY(!viewer.showsDock(u"warnings"_s));
    }

    void aChangedFileOffersAReloadThatKeepsZoomAndFilters()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"job.yaml"_s, flatJob(2, 10))});
        viewer.showOnly(u"power_usage"_s);
        viewer.session().setZoom(Range{2, 5});
        scratch.write(u"job.yaml"_s, flatJob(2, 20));
        const auto* offer = viewer.findChild<Banner*>(u"changedFiles"_s);
        QTRY_VERIFY_WITH_TIMEOUT(offer->message().contains(u"job.yaml"), 30000);

        QTest::keyClick(&viewer, Qt::Key_F5);
        viewer.waitForLoad();
        QVERIFY(offer->isHidden());
        QCOMPARE(viewer.charts().size(), 2);
        QCOMPARE(viewer.charts().first()->plot().curves[0].sampler->times.size(), 20U);
        QCOMPARE(viewer.charts().first()->frame().time, (Range{2, 5}));
    }

    void aFailedReloadKeepsTheRun()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"job.yaml"_s, flatJob(1, 10))});
        QFile::remove(scratch.path(u"job.yaml"_s));
        viewer.trigger(u"reload"_s);
        viewer.waitForLoad();
        QVERIFY(viewer.failure().contains(u"job.yaml"));
        QCOMPARE(viewer.charts().size(), 2);
    }

    void aRunRemovedDuringAReloadStaysAway()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        viewer.opener().reload();
        viewer.session().edit(Change::Runs, [](Workspace& workspace) { workspace.removeRun(workspace.runs[0].id); });
        viewer.waitForLoad();
        QCOMPARE(viewer.windowTitle(), u"after — hws-viewer"_s);
    }

    void stopDropsTheLoadAndItsResult()
    {
        const auto ended = std::make_shared<QSemaphore>();
        Viewer viewer;
        viewer.loader().enqueue(endlessLoad(ended));
        viewer.opener().open({recording(u"before"_s)});
        settle();
        viewer.click(u"stop"_s);
        QVERIFY(ended->tryAcquire(1, 30000));
        viewer.drop({recording(u"after"_s)});
        QCOMPARE(viewer.windowTitle(), u"after — hws-viewer"_s);
        QCOMPARE(viewer.failure(), QString());
    }

    void closingTheWindowStopsTheLoad()
    {
        const auto ended = std::make_shared<QSemaphore>();
        Viewer().loader().enqueue(endlessLoad(ended));
        QVERIFY(ended->tryAcquire(1, 30000));
    }

    void runningOutOfMemoryIsAMessage()
    {
        Viewer viewer;
        viewer.loader().enqueue(
            [] { return startLoad({}, [](LoadProgress&) -> LoadOutcome { throw std::bad_alloc(); }); });
        viewer.waitForLoad();
        QVERIFY(viewer.failure().contains(u"not enough memory"));
    }

    void aRunWithoutSamplesHasNoChartTabsOrFilters()
    {
        Viewer viewer;
        viewer.drop({dataPath(u"pipeline/gpu-baseline.json"_s)});
        QCOMPARE(viewer.tabNames(), QStringList{u"Summary"_s});
        QVERIFY(viewer.showsDock(u"runs"_s));
        QVERIFY(!viewer.showsDock(u"metrics"_s));
    }
};

HWS_TEST_SUITE(OpeningTest)
#include "opening_test.moc"

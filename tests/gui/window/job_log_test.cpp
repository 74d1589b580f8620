#include "tests/gui/support/viewer.h"
#include "tests/support/checks.h"
#include "tests/support/training_job.h"
#include "views/timeline/track_view.h"

#include <QAbstractItemModelTester>
#include <QInputDialog>
#include <QLineEdit>
#include <QTableView>

using namespace hws;
using namespace hws::test;

class JobLogTest : public QObject
{
    Q_OBJECT

private slots:

    void aDroppedLogIsListedBesideTheTimelineAndClicksGoBothWays()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"gpu.csv"_s, TrainingJob::gpuLog())});
        viewer.drop({scratch.write(u"train.log"_s, TrainingJob::log())});
        viewer.waitForLoad();
        QVERIFY(!viewer.showsDock(u"log"_s));
        viewer.openTab(u"Timeline"_s);
        auto& lines = viewer.find<QTableView>(u"logLines"_s);
        const QAbstractItemModelTester tester(lines.model());
        QCOMPARE(lines.model()->rowCount(), 50);

        QTest::keyClicks(&viewer.find<QLineEdit>(u"logSearch"_s), u"CHECKPOINT"_s);
        QTRY_COMPARE(lines.model()->rowCount(), 3);
        QTest::mouseClick(lines.viewport(), Qt::LeftButton, {}, lines.visualRect(lines.model()->index(1, 1)).center());
        QCOMPARE(viewer.session().cursor(), 80);

        auto& tracks = viewer.find<TrackView>();
        const PlotFrame marks = tracks.parts().logs.at(0);
        QTest::mouseClick(tracks.viewport(), Qt::LeftButton, {},
                          QPointF(marks.xOf(10), marks.area.center().y()).toPoint());
        QCOMPARE(lines.currentIndex().data().toString(), u"trainer - INFO - Loading weights"_s);
    }

    void aRightClickMakesAPhaseOfLikeLines()
    {
        const Scratch scratch;
        scratch.write(u"gpu.csv"_s, TrainingJob::gpuLog());
        scratch.write(u"train.log"_s, TrainingJob::log());
        Viewer viewer({scratch.path()});
        viewer.openTab(u"Timeline"_s);
        auto& lines = viewer.find<QTableView>(u"logLines"_s);
        const QModelIndex saving = lines.model()->index(13, 1);
        lines.scrollTo(saving);
        emit lines.customContextMenuRequested(lines.visualRect(saving).center());
        viewer.choose(u"Lines like This"_s);
        QCOMPARE(viewer.find<QInputDialog>().textValue(), u"Saving checkpoint"_s);
        viewer.find<QInputDialog>().accept();
        viewer.waitForLoad();
        const std::vector<Phase>& phases = viewer.workspace().runs.at(0).summary->phases;
        const auto phase = std::ranges::find(phases, u"Saving checkpoint"_s, &Phase::name);
        QVERIFY(phase != phases.end());
        QCOMPARE(phase->count, 3);
        HWS_COMPARE_NEAR(phase->duration, 30, 1e-6);
    }
};

HWS_TEST_SUITE(JobLogTest)
#include "job_log_test.moc"

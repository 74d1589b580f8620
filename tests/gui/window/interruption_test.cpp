#include "tests/gui/support/viewer.h"
#include "tests/support/checks.h"

#include <QRandomGenerator>
#include <QThread>

#include <future>

using namespace hws;
using namespace hws::test;

/// What a user can do while a load or an export is under way. The tsan preset runs this suite too.
class InterruptionTest : public QObject
{
    Q_OBJECT

    /// Starts an export that ends when the promise is kept, and fails where it is kept with false.
    static std::promise<bool> startExport(Viewer& viewer, const QString& path)
    {
        std::promise<bool> end;
        viewer.session().exporter().save({}, {}, [succeeds = end.get_future().share()] {
            return succeeds.get() ? QByteArray("new") : throw Error(u"the disk is full"_s);
        });
        viewer.answerFileDialog(path);
        return end;
    }

private slots:
    void closingWaitsForAnExport()
    {
        const Scratch scratch;
        Viewer viewer;
        std::promise<bool> end = startExport(viewer, scratch.path(u"out"_s));
        QVERIFY(!viewer.close());
        end.set_value(true);
        QTRY_VERIFY(viewer.isHidden());
        QCOMPARE(fileContents(scratch.path(u"out"_s)), "new");
    }

    void anExportThatFailsCallsTheClosingOff()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"out"_s, "old");
        Viewer viewer;
        std::promise<bool> end = startExport(viewer, path);
        QVERIFY(!viewer.close());
        end.set_value(false);
        QTRY_COMPARE(viewer.failure(), u"the disk is full"_s);
        QCOMPARE(fileContents(path), "old");

        startExport(viewer, path).set_value(true);
        QTRY_COMPARE(viewer.failure(), QString());
        QVERIFY(viewer.isVisible());
    }

    void closingAgainDoesNotWait()
    {
        const Scratch scratch;
        Viewer viewer;
        std::promise<bool> end = startExport(viewer, scratch.path(u"out"_s));
        QVERIFY(!viewer.close());
        QVERIFY(viewer.close());
        end.set_value(true);
        QTRY_VERIFY(!viewer.session().exporter().isWriting());
        QCOMPARE(fileContents(scratch.path(u"out"_s)), "new");
    }

    /// As on a file server that no longer answers.
    void loadsThatHangHoldUpNoOther()
    {
        Viewer viewer;
        std::promise<void> answer;
        const std::shared_future<void> answered = answer.get_future().share();
        for (int load = 0; load <= QThread::idealThreadCount(); ++load) {
            viewer.loader().enqueue([answered] {
                return startLoad({}, [answered](LoadProgress&) {
                    answered.wait();
                    return LoadOutcome();
                });
            });
            viewer.loader().stop();
        }
        viewer.drop({recording(u"before"_s)});
        QCOMPARE(viewer.workspace().runs.size(), 1U);
        answer.set_value();
    }

    void anyOrderOfLoadsRemovalsAndExportsIsSafe()
    {
        const Scratch scratch;
        const QString job = scratch.write(u"job.yaml"_s, flatJob(12, 3000));
        QRandomGenerator random(1);
        QStringList reports;
        for (int window = 0; window < 4; ++window) {
            Viewer viewer({job, recording(u"before"_s)});
            for (int step = 0; step < 20; ++step) {
                const int choice = viewer.workspace().runs.empty() ? 0 : random.bounded(6);
                if (choice < 2) {
                    viewer.opener().open({job});
                } else if (choice == 2) {
                    viewer.opener().reload();
                } else if (choice == 3) {
                    viewer.loader().stop();
                } else if (choice == 4) {
                    viewer.session().edit(Change::Runs,
                                          [](Workspace& workspace) { workspace.removeRun(workspace.runs[0].id); });
                } else {
                    reports << scratch.path(u"%1.html"_s.arg(reports.size()));
                    viewer.trigger(u"report"_s);
                    viewer.answerFileDialog(reports.last());
                }
                QTest::qWait(random.bounded(10));
                QCOMPARE(viewer.failure(), QString());
            }
            viewer.opener().open({job});
        }
        QVERIFY(!reports.isEmpty());
        for (const QString& report : reports)
            QVERIFY(fileContents(report).trimmed().endsWith("</html>"));
    }

    void runningOutOfMemoryWhilePaintingIsAMessage()
    {
        struct Greedy : QWidget {
            using QWidget::QWidget;
            void paintEvent(QPaintEvent* /*event*/) override { throw std::bad_alloc(); }
        };
        Viewer viewer({recording(u"before"_s)});
        Greedy greedy(&viewer);
        greedy.show();
        QTRY_VERIFY(viewer.failure().contains(u"not enough memory"));
        greedy.hide();
        viewer.drop({recording(u"after"_s)});
        QCOMPARE(viewer.workspace().runs.size(), 2U);
    }
};

HWS_TEST_SUITE(InterruptionTest)
#include "interruption_test.moc"

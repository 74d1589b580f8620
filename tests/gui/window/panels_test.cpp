#include "tests/gui/support/viewer.h"
#include "views/panels/alignment_box.h"
#include "views/panels/range_model.h"
#include "views/panels/runs_model.h"
#include "widgets/common/copyable_table.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QColorDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QTreeView>

using namespace hws;
using namespace hws::test;

class PanelsTest : public QObject
{
    Q_OBJECT

private slots:
    void deviceAndMetricFiltersStack()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"job.yaml"_s, flatJob(3, 10))});
        viewer.trigger(u"find"_s);
        QTreeView& devices = viewer.tree(u"devices"_s);
        QTreeView& metrics = viewer.tree(u"metrics"_s);
        const QAbstractItemModelTester deviceTester(devices.model());
        const QAbstractItemModelTester metricTester(metrics.model());

        Viewer::tick(devices, devices.model()->index(0, 0));
        Viewer::tick(metrics, metrics.model()->index(1, 0));
        QCOMPARE(viewer.chartTitles(), (QStringList{u"Rank 1  ·  gpu_nvidia_device_0  —  power.power_usage"_s,
                                                    u"Rank 2  ·  gpu_nvidia_device_0  —  power.power_usage"_s}));
        viewer.openTab(u"Temperature"_s);
        QVERIFY(viewer.charts().isEmpty());
        viewer.click(u"All"_s, &viewer.dock(u"metrics"_s));
        QCOMPARE(viewer.charts().size(), 2);
        viewer.click(u"None"_s, &viewer.dock(u"metrics"_s));
        QVERIFY(viewer.charts().isEmpty());
    }

    void aBranchShowsThatSomeOfItIsTicked()
    {
        Viewer viewer({recording(u"mpi_4_ranks"_s)});
        QTreeView& metrics = viewer.tree(u"metrics"_s);
        const QModelIndex group = metrics.model()->index(0, 0);
        Viewer::tick(metrics, metrics.model()->index(0, 0, group));
        QCOMPARE(group.data(Qt::CheckStateRole).toInt(), Qt::PartiallyChecked);
        Viewer::tick(metrics, group);
        QVERIFY(viewer.workspace().filters.hiddenMetrics.empty());
    }

    void noneAppliesToWhatTheSearchFinds()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"job.yaml"_s, flatJob(12, 10))});
        const QAbstractItemModelTester tester(viewer.tree(u"devices"_s).model());
        QTest::keyClicks(&viewer.find<QLineEdit>({}, &viewer.dock(u"devices"_s)), u"rank 1"_s);
        viewer.click(u"None"_s, &viewer.dock(u"devices"_s));
        const std::set<DeviceKey> expected{{1, u"gpu_nvidia_device_0"_s}};
        QVERIFY(viewer.workspace().filters.hiddenDevices == expected);
    }

    void runsAreHiddenRenamedAndRecoloured()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        viewer.openTab(u"Energy and Power"_s);
        QTreeView& runs = viewer.tree(u"runs"_s);
        const QAbstractItemModelTester tester(runs.model());
        Viewer::tick(runs, runs.model()->index(0, RunsModel::Label));
        QCOMPARE(viewer.charts().first()->plot().curves.size(), 1U);

        runs.setCurrentIndex(runs.model()->index(1, RunsModel::Label));
        QTest::keyClick(&runs, Qt::Key_F2);
        auto& editor = viewer.find<QLineEdit>({}, &runs);
        editor.setText(u"a<b & c"_s);
        QTest::keyClick(&editor, Qt::Key_Return);
        settle();
        viewer.trigger(u"recolor"_s);
        viewer.find<QColorDialog>().setCurrentColor(QColor(0x123456));
        viewer.find<QColorDialog>().accept();
        const Curve curve = viewer.charts().first()->plot().curves[0];
        QCOMPARE(curve.label, u"a<b & c"_s);
        QCOMPARE(curve.color, u"#123456"_s);

        QVERIFY(!runs.model()->setData(runs.model()->index(1, RunsModel::Label), u"before"_s));
        QVERIFY(viewer.failure().contains(u"before"));
    }

    void rolesAndEventsFollowTheRunsDock()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s), recording(u"before"_s)});
        QTreeView& runs = viewer.tree(u"runs"_s);
        const QAbstractItemModelTester tester(runs.model());
        const auto curves = [&viewer] { return viewer.charts().first()->plot().curves; };
        QVERIFY(curves()[0].showEvents && !curves()[1].showEvents);
        Viewer::tick(runs, runs.model()->index(2, RunsModel::Events));
        QVERIFY(curves()[2].showEvents);

        runs.setCurrentIndex(runs.model()->index(1, 0));
        viewer.trigger(u"makeBaseline"_s);
        QCOMPARE(viewer.workspace().baseline, viewer.workspace().runs[1].id);
        runs.setCurrentIndex(runs.model()->index(2, 0));
        viewer.trigger(u"repeatOfCandidate"_s);
        QCOMPARE(runs.model()->index(2, RunsModel::Role).data().toString(), u"candidate"_s);

        viewer.trigger(u"removeRun"_s);
        QCOMPARE(curves().size(), 2U);
        runs.selectAll();
        viewer.trigger(u"removeRun"_s);
        QCOMPARE(viewer.windowTitle(), u"hws-viewer"_s);
    }

    void aligningOnAnEventPutsItAtZero()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        auto& box = viewer.find<AlignmentBox>();
        while (box.currentText() != u"Event: solve" && box.currentIndex() + 1 < box.count())
            QTest::keyClick(&box, Qt::Key_Down);
        const Plot& plot = viewer.charts().first()->plot();
        QVERIFY(plot.xLabel.contains(u"solve"));
        for (const Curve& curve : plot.curves)
            QCOMPARE(std::ranges::find(curve.sampler->events, u"solve"_s, &Event::name)->time, -curve.offset);
    }

    void aMarkedRangeHasItsStatistics()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"job.yaml"_s, flatJob(1, 11))});
        SessionChart& chart = *viewer.charts().first();
        drag(chart, pointAt(chart, 2), pointAt(chart, 5), Qt::ShiftModifier);
        QVERIFY(!viewer.workspace().zoom);
        const QAbstractItemModelTester tester(viewer.find<CopyableTable>().model());
        QAbstractItemModel& table = *tester.model();
        QVERIFY(std::abs(table.index(0, RangeModel::Energy).data(CopyableTable::exactValueRole).toDouble() - 300) < 4);

        viewer.session().setMark(Range{2, 5});
        viewer.find<CopyableTable>().sortByColumn(RangeModel::Mean, Qt::AscendingOrder);
        viewer.click(u"copyTable"_s);
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 u"Device\tMetric\tUnit\tMinimum\tMaximum\tMean\tEnergy [J]\tSamples\n"
                 u"Rank 0 · GPU 0\tTemperature\t°C\t2\t5\t3.5\t\t4\n"
                 u"Rank 0 · GPU 0\tPower\tW\t100\t100\t100\t300\t4\n"_s);
        viewer.openTab(u"Temperature"_s);
        QCOMPARE(table.rowCount(), 1);
    }
};

HWS_TEST_SUITE(PanelsTest)
#include "panels_test.moc"

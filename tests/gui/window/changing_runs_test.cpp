#include "tests/gui/support/viewer.h"
#include "views/charts/chart_card.h"
#include "views/charts/chart_grid.h"
#include "views/custom/custom_card.h"
#include "views/panels/runs_model.h"
#include "widgets/sheet/sheet_view.h"

#include <QColorDialog>
#include <QComboBox>
#include <QLineEdit>
#include <QPointer>
#include <QScrollBar>
#include <QTreeView>

using namespace hws;
using namespace hws::test;

namespace {

void reloadRuns(Viewer& viewer)
{
    viewer.opener().reload();
    viewer.waitForLoad();
}

void addPowerPlot(Viewer& viewer)
{
    viewer.session().edit(Change::CustomPlots, [](Workspace& workspace) {
        workspace.customPlots.push_back(
            {.series = {{0, {0, u"gpu_nvidia_device_0"_s}, u"power"_s, u"power_usage"_s, u"#ff0000"_s}}});
    });
    viewer.openTab(u"Custom Plots"_s);
}

} // namespace

/// Runs come, go and are read again while the user is in the middle of something.
class ChangingRunsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_job = m_scratch.write(u"job.yaml"_s, flatJob(20, 11)); }

    void aReloadEndsADragAndFreesTheOldRun()
    {
        Viewer viewer({m_job});
        const std::weak_ptr<const Run> old = viewer.workspace().runs[0].run;
        SessionChart& chart = *viewer.charts().first();
        QTest::mousePress(&chart, Qt::LeftButton, {}, pointAt(chart, 2));
        reloadRuns(viewer);
        QTest::mouseRelease(&chart, Qt::LeftButton, {}, pointAt(chart, 6));
        QVERIFY(!viewer.workspace().zoom);
        QTRY_VERIFY(old.expired());
    }

    void aDragEndsWhenItsReleaseIsLost()
    {
        Viewer viewer({m_job});
        viewer.session().setZoom(Range{2, 6});
        settle();
        SessionChart& chart = *viewer.charts().first();
        QTest::mousePress(&chart, Qt::LeftButton, Qt::ControlModifier, pointAt(chart, 5));
        hover(chart, pointAt(chart, 3));
        QTest::mouseRelease(&viewer, Qt::LeftButton);
        QCOMPARE(viewer.workspace().zoom, std::optional(Range{2, 6}));
    }

    void anOpenExportMenuKeepsItsChart()
    {
        Viewer viewer({m_job});
        viewer.click(u"export"_s, viewer.charts().first()->parentWidget());
        viewer.session().replace({});
        viewer.choose(u"CSV"_s);
        viewer.saveAs(m_scratch.path(u"chart.csv"_s));
        QCOMPARE(fileContents(m_scratch.path(u"chart.csv"_s)).count(",100"), 11);
    }

    void aFilterMenuWhoseRowIsGoneChangesNothing()
    {
        Viewer viewer({m_job});
        QTreeView& devices = viewer.tree(u"devices"_s);
        Viewer::tick(devices, devices.model()->index(0, 0));
        devices.setCurrentIndex(devices.model()->index(1, 0));
        emit devices.customContextMenuRequested({});
        m_scratch.write(u"job.yaml"_s, flatJob(3, 11));
        reloadRuns(viewer);
        viewer.choose(u"Only This"_s);
        QCOMPARE(viewer.workspace().filters.hiddenDevices.size(), 1U);
    }

    void aColourDialogClosesWithItsRun()
    {
        Viewer viewer({m_job});
        viewer.tree(u"runs"_s).selectAll();
        viewer.trigger(u"recolor"_s);
        const QPointer<QColorDialog> dialog = &viewer.find<QColorDialog>();
        viewer.session().replace(Workspace(viewer.workspace()));
        settle();
        QVERIFY(!dialog);
    }

    void aReloadKeepsATitleThatIsBeingTyped()
    {
        Viewer viewer({m_job});
        addPowerPlot(viewer);
        auto& title = viewer.find<QLineEdit>({}, &viewer.find<CustomCard>());
        QTest::keyClicks(&title, u"Draw"_s);
        reloadRuns(viewer);
        QTest::keyClick(&title, Qt::Key_Return);
        QCOMPARE(viewer.workspace().customPlots[0].title, u"Draw"_s);
        viewer.click(u"undoPlots"_s);
        QCOMPARE(title.text(), QString());
    }

    void newFilesStartAtTheTopAndOnTheBaseline()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        QScrollBar& charts = *viewer.find<ChartGrid>().verticalScrollBar();
        charts.setValue(900);
        viewer.session().follow({.run = 1});
        settle();
        QScrollBar& summary = *viewer.find<SheetView>().verticalScrollBar();
        summary.setValue(100);
        QVERIFY(charts.value() > 0 && summary.value() > 0);

        viewer.trigger(u"closeAll"_s);
        viewer.drop({recording(u"nvidia2_cpu"_s), recording(u"amd2"_s)});
        viewer.openTab(u"Summary"_s);
        QCOMPARE(viewer.find<QComboBox>(u"run"_s).currentText(), u"nvidia2_cpu"_s);
        QCOMPARE(summary.value(), 0);
        viewer.openTab(u"All"_s);
        QCOMPARE(charts.value(), 0);
    }

    void aLinkLeadsToTheChartOfItsOwnRun()
    {
        Viewer viewer({m_job, m_scratch.write(u"kelvin.yaml"_s, flatJob(20, 11).replace("°C", "K"))});
        for (const auto& [run, unit] : {std::pair(0, u"°C"_s), std::pair(1, u"K"_s)}) {
            viewer.session().follow({run, DeviceKey{7, u"gpu_nvidia_device_0"_s}, u"temperature.temperature"_s});
            QCOMPARE(viewer.find<ChartGrid>().currentCard()->chart().plot().unit, unit);
        }
    }

    void f2RenamesFromAnyColumn()
    {
        Viewer viewer({m_job});
        QTreeView& runs = viewer.tree(u"runs"_s);
        runs.setFocus();
        runs.setCurrentIndex(runs.model()->index(0, RunsModel::Events));
        QTest::keyClick(&runs, Qt::Key_F2);
        QCOMPARE(viewer.find<QLineEdit>({}, &runs).text(), u"job"_s);
    }

private:
    Scratch m_scratch;
    QString m_job;
};

HWS_TEST_SUITE(ChangingRunsTest)
#include "changing_runs_test.moc"

#include "core/sheets/sheet.h"
#include "tests/gui/support/viewer.h"
#include "tests/support/recordings.h"
#include "views/charts/expanded_page.h"
#include "views/panels/warnings_panel.h"
#include "widgets/chart/readout.h"
#include "widgets/common/banner.h"
#include "widgets/common/copyable_table.h"

#include <QPushButton>
#include <QScrollBar>
#include <random>

using namespace hws;
using namespace hws::test;

namespace {

bool isNear(std::optional<Range> range, Range expected)
{
    return range && std::abs(range->low - expected.low) < 0.3 && std::abs(range->high - expected.high) < 0.3;
}

} // namespace

class ChartsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_job = m_scratch.write(u"job.yaml"_s, flatJob(200, 101)); }

    void aDragZoomsEveryChartAndCanBeUndone()
    {
        Viewer viewer({m_job});
        SessionChart& chart = *viewer.charts().first();
        drag(chart, pointAt(chart, 20), pointAt(chart, 50));
        QVERIFY(isNear(viewer.charts().at(2)->frame().time, {20, 50}));
        QVERIFY(!chart.zoom().y);

        QTest::mouseDClick(&chart, Qt::LeftButton);
        QVERIFY(!viewer.workspace().zoom);
        viewer.trigger(u"back"_s);
        QVERIFY(isNear(viewer.workspace().zoom, {20, 50}));
        viewer.trigger(u"forward"_s);
        QCOMPARE(chart.frame().time, (Range{0, 100}));
    }

    void pointingNearASpikeReadsIt()
    {
        QByteArrayList times;
        QByteArrayList watts;
        for (int sample = 0; sample < 20'000; ++sample) {
            times << QByteArray::number(sample);
            watts << (sample == 7'000 ? "999.5" : "303");
        }
        Viewer viewer({m_scratch.write(u"spike.yaml"_s,
                                       SamplerText{.times = times.join(", "), .power = watts.join(", ")}.document())});
        const SessionChart& chart = *viewer.charts().first();
        const QPointF pointer = chart.frame().positionOf({7'000, 800}) + QPointF(3, 0);
        PlotPainter painter;
        painter.setPlot(chart.plot());
        const Readout readout = readoutAt(painter, chart.frame(), chart.frame().timeAt(pointer.x()), pointer.y());
        QVERIFY2(readout.lines.front().text.startsWith(u"999.5 W"), qPrintable(readout.lines.front().text));
    }

    void oneClickCountsADeviceThatRanksShareOnce()
    {
        std::mt19937 random(4);
        QByteArrayList times;
        QByteArrayList watts;
        for (int sample = 0; sample < 100; ++sample) {
            times << QByteArray::number(sample);
            watts << QByteArray::number(200 + double(random() % 1000) / 50);
        }
        const SamplerText gpu{.times = times.join(", "), .power = watts.join(", ")};
        Viewer viewer(
            {m_scratch.write(u"shared.yaml"_s, gpu.onRank(0) + gpu.onRank(1) + gpu.onRank(2) + gpu.onRank(3))});
        const double fourfold = *viewer.workspace().runs[0].summary->energy;
        auto& banner = viewer.find<Banner>(u"sharedNodes"_s);
        QTest::mouseClick(banner.findChild<QPushButton*>(), Qt::LeftButton);
        viewer.waitForLoad();
        QCOMPARE(*viewer.workspace().runs[0].summary->energy, fourfold / 4);
        QVERIFY(!banner.isVisible());
    }

    void theWheelZoomsAndADragPansWithControl()
    {
        Viewer viewer({m_job});
        SessionChart& chart = *viewer.charts().first();
        turnWheel(chart, pointAt(chart, 50), 1, {});
        QVERIFY(!viewer.workspace().zoom);
        turnWheel(chart, pointAt(chart, 50), 1, Qt::ControlModifier);
        QVERIFY(isNear(viewer.workspace().zoom, {10, 90}));
        drag(chart, pointAt(chart, 50), pointAt(chart, 20), Qt::ControlModifier);
        QVERIFY(isNear(viewer.workspace().zoom, {20, 100}));
    }

    void aValueZoomBelongsToItsChartThroughScrolling()
    {
        Viewer viewer({m_job});
        SessionChart& chart = *viewer.charts().at(1);
        const QPoint middle = pointAt(chart, 50);
        drag(chart, middle, middle + QPoint(0, 50));
        const PlotZoom zoom = chart.zoom();
        QVERIFY(zoom.y && !zoom.x);

        QScrollBar* bar = viewer.find<ChartGrid>().verticalScrollBar();
        bar->setValue(bar->maximum());
        for (const SessionChart* other : viewer.charts())
            QVERIFY(!other->zoom().y);
        bar->setValue(0);
        QVERIFY(viewer.charts().at(1)->zoom() == zoom);
    }

    void unlinkedChartsZoomAlone()
    {
        Viewer viewer({m_job});
        viewer.trigger(u"link"_s);
        SessionChart& chart = *viewer.charts().first();
        drag(chart, pointAt(chart, 20), pointAt(chart, 50));
        QVERIFY(isNear(chart.frame().time, {20, 50}));
        QCOMPARE(viewer.charts().at(1)->frame().time, (Range{0, 100}));
        hover(chart, pointAt(chart, 30));
        QVERIFY(viewer.charts().at(1)->readout().lines.empty());
    }

    void theCursorIsSharedAndRedrawsNoCurve()
    {
        Viewer viewer({m_job});
        SessionChart& power = *viewer.charts().at(0);
        const SessionChart& temperature = *viewer.charts().at(1);
        const int draws = power.drawCount() + temperature.drawCount();
        hover(power, pointAt(power, 42));
        QCOMPARE(power.readout().lines.at(0).text, u"100 W  at 42.0000 s"_s);
        QCOMPARE(temperature.readout().lines.at(0).text, u"42 °C"_s);
        QCOMPARE(power.drawCount() + temperature.drawCount(), draws);
    }

    void plotAreasOfAColumnLineUp()
    {
        Viewer viewer({recording(u"nvidia2_cpu"_s)});
        QScrollBar* bar = viewer.find<ChartGrid>().verticalScrollBar();
        const QRectF first = viewer.charts().first()->frame().area;
        for (; bar->value() < bar->maximum(); bar->triggerAction(QScrollBar::SliderPageStepAdd)) {
            for (SessionChart* chart : viewer.charts()) {
                chart->grab();
                QCOMPARE(chart->frame().area.left(), first.left());
                QCOMPARE(chart->frame().area.right(), first.right());
            }
        }
    }

    void cardsAreRecycled()
    {
        Viewer viewer({m_job});
        QScrollBar* bar = viewer.find<ChartGrid>().verticalScrollBar();
        while (bar->value() < bar->maximum())
            bar->triggerAction(QScrollBar::SliderPageStepAdd);
        QVERIFY(viewer.chartTitles().last().startsWith(u"Rank 199 "));
        QVERIFY(viewer.findChildren<ChartCard*>().size() <= 8);
    }

    void aFilterKeepsThePlace()
    {
        Viewer viewer({m_job});
        viewer.find<ChartGrid>().verticalScrollBar()->setValue(30000);
        const QString first = viewer.chartTitles().first();
        viewer.session().edit(Change::Filters, [](Workspace& workspace) {
            workspace.filters.hiddenDevices.insert({0, u"gpu_nvidia_device_0"_s});
        });
        QCOMPARE(viewer.chartTitles().first(), first);
        viewer.openTab(u"Temperature"_s);
        viewer.openTab(u"All"_s);
        QCOMPARE(viewer.chartTitles().first(), first);
    }

    void aLinkRevealsAHiddenChart()
    {
        Viewer viewer({m_job});
        viewer.showOnly(u"power_usage"_s);
        viewer.openTab(u"Custom Plots"_s);
        viewer.session().follow({.device = DeviceKey{150, u"gpu_nvidia_device_0"_s},
                                 .metric = u"temperature.temperature"_s,
                                 .zoom = Range{10, 20}});
        const SessionChart& chart = viewer.find<ChartGrid>().currentCard()->chart();
        QCOMPARE(chart.plot().title, u"Rank 150  ·  gpu_nvidia_device_0  —  temperature.temperature"_s);
        QCOMPARE(chart.visibleTime(), (Range{10, 20}));
    }

    void theKeyboardFoldsSectionsAndExpandsCharts()
    {
        Viewer viewer({m_job});
        auto& grid = viewer.find<ChartGrid>();
        const auto press = [&grid](std::initializer_list<Qt::Key> keys) {
            for (const Qt::Key key : keys)
                QTest::keyClick(&grid, key);
            settle();
        };
        press({Qt::Key_Home, Qt::Key_Return});
        QVERIFY(viewer.chartTitles().first().startsWith(u"Rank 1 "));
        press({Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return});
        QCOMPARE(viewer.chartTitles(), QStringList{u"Rank 1  ·  gpu_nvidia_device_0  —  temperature.temperature"_s});
        QVERIFY(viewer.charts().first()->width() > viewer.width() - 50);

        QTest::keyClick(viewer.charts().first(), Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(viewer.session().mark(), std::optional(Range{0, 1}));
        QTest::keyClick(viewer.charts().first(), Qt::Key_Escape);
        settle();
        QVERIFY(grid.isVisible() && viewer.showsDock(u"devices"_s));
    }

    void anExpandedChartClosesWithItsRun()
    {
        Viewer viewer({m_job, recording(u"before"_s)});
        viewer.click(u"expand"_s);
        const auto& page = viewer.find<ExpandedPage>();
        viewer.session().edit(Change::Runs, [](Workspace& workspace) { workspace.removeRun(workspace.runs[0].id); });
        settle();
        QVERIFY(page.isHidden());
    }

    void deviceInfoListsTheFactsOfEveryRun()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        QTest::keyClick(&viewer.find<ChartGrid>(), Qt::Key_I);
        const QAbstractItemModel& facts = *viewer.find<CopyableTable>().model();
        QCOMPARE(facts.headerData(2, Qt::Horizontal).toString(), u"after"_s);
        QCOMPARE(facts.match(facts.index(0, 0), Qt::DisplayRole, u"name"_s, 1, Qt::MatchExactly).size(), 1);
    }

    void viewsComeFromAFileAndItsMistakesAreShown()
    {
        Viewer viewer({m_job});
        viewer.trigger(u"loadViews"_s);
        viewer.answerFileDialog(m_scratch.write(u"views.yaml"_s, "views:\n  - name: Watts\n    include_metrics: power\n"
                                                                 "    group_by: [group, rack]\n    columns: 3\n"));
        QCOMPARE(viewer.tabNames().mid(viewer.tabNames().indexOf(u"All")),
                 (QStringList{u"All"_s, u"Watts"_s, u"Custom Plots"_s}));
        QVERIFY(viewer.find<WarningsPanel>().toPlainText().contains(u"views.yaml:4"));
        QCOMPARE(viewer.charts().at(2)->parentWidget()->y(), viewer.charts().at(0)->parentWidget()->y());
        QCOMPARE(viewer.chartTitles().filter(u"power_usage"_s), viewer.chartTitles());
    }

private:
    Scratch m_scratch;
    QString m_job;
};

HWS_TEST_SUITE(ChartsTest)
#include "charts_test.moc"

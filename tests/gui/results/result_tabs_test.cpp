#include "tests/gui/results/results.h"
#include "widgets/export/figure_dialog.h"

#include <QComboBox>
#include <QDir>
#include <QSvgRenderer>
#include <QTabBar>

using namespace hws;
using namespace hws::test;

namespace {

QStringList matrixLogs()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(dataPath(u"perf/matrix"_s)).entryInfoList(QDir::Files))
        paths << file.filePath();
    return paths;
}

} // namespace

class ResultTabsTest : public QObject
{
    Q_OBJECT

private slots:
    void theTabsSuitTheRunsAndTheSummaryOpens()
    {
        Viewer viewer;
        viewer.drop({recording(u"before"_s)});
        QCOMPARE(viewer.tabNames().first(3).join(u' '), u"Summary Timeline All"_s);
        QCOMPARE(viewer.workspace().currentTab, u"Summary"_s);
        QVERIFY(viewer.find<QTabBar>(u"tabs"_s).height() > viewer.fontMetrics().height());
        viewer.drop({recording(u"after"_s)});
        QCOMPARE(viewer.tabNames().first(4).join(u' '), u"Summary Comparison Timeline All"_s);

        viewer.openTab(u"Comparison"_s);
        viewer.session().edit(Change::Selection, [](Workspace& workspace) { workspace.runs[0].selected = false; });
        settle();
        QCOMPARE(viewer.workspace().currentTab, u"Comparison"_s);
        viewer.openTab(u"Summary"_s);
        QCOMPARE(viewer.find<QComboBox>(u"run"_s).currentText(), u"after"_s);
    }

    void aClickOnAPhaseZoomsEveryChart()
    {
        Viewer viewer;
        viewer.drop({recording(u"before"_s)});
        auto& phases = boxIn<TableView>(viewer, u"Phases"_s);
        clickCell(phases, int(columnTexts(phases, 0).indexOf(u"solve")), 0);
        QCOMPARE(viewer.workspace().currentTab, u"Timeline"_s);
        viewer.openTab(u"All"_s);
        QVERIFY(viewer.charts().size() > 1);
        for (const SessionChart* chart : viewer.charts()) {
            QVERIFY(std::abs(chart->frame().time.low - 3.5) < 0.01);
            QVERIFY(std::abs(chart->frame().time.span() - 10) < 0.01);
        }

        viewer.openTab(u"Summary"_s);
        auto& timeline = boxIn<DrawingView>(viewer, u"Total power"_s);
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, middleOf(timeline, {1, 1}));
        settle();
        QVERIFY(std::abs(viewer.session().visibleTime().span() - 2.5) < 0.01);
    }

    void theComparisonLeadsToTheSummaryOfARun()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        viewer.openTab(u"Comparison"_s);
        QVERIFY(labelTexts(viewer.find<BoxCard>(u"Key differences"_s)).contains(u"solve: 15.0% faster"));
        auto& runs = boxIn<TableView>(viewer, u"Runs"_s);
        QCOMPARE(runs.model()->index(1, 1).data(Qt::AccessibleDescriptionRole).toString(), u"best"_s);

        clickCell(runs, 1, 0);
        QCOMPARE(viewer.workspace().currentTab, u"Summary"_s);
        QVERIFY(columnTexts(boxIn<TableView>(viewer, u"Phases"_s), 1).contains(u"8.499 s"));
        pick(viewer, u"run"_s, u"before"_s);
        QVERIFY(columnTexts(boxIn<TableView>(viewer, u"Phases"_s), 1).contains(u"10 s"));
    }

    void aChartOfASheetExportsAsVectors()
    {
        const Scratch scratch;
        Viewer viewer;
        viewer.drop({dataPath(u"pipeline/gpu-throughput.json"_s)});
        QCOMPARE(viewer.tabNames(), QStringList{u"Summary"_s});
        viewer.click(u"export"_s, &viewer.find<BoxCard>(u"Phases over time"_s));
        viewer.choose(u"SVG"_s);
        viewer.find<FigureDialog>().accept();
        viewer.saveAs(scratch.path(u"timeline.svg"_s));
        const QByteArray svg = fileContents(scratch.path(u"timeline.svg"_s));
        QVERIFY(QSvgRenderer(svg).isValid());
        QVERIFY(svg.contains(">segmentation<") && !svg.contains("<image"));
    }

    void theMatrixTakesCategoriesAndLeadsToTheOutlier()
    {
        Viewer viewer;
        viewer.drop(matrixLogs());
        viewer.openTab(u"Matrix"_s);
        enter(viewer, u"categories"_s, u"compiler, flag, threads"_s);
        auto& runs = boxIn<TableView>(viewer, u"Runs"_s);
        QCOMPARE(runs.model()->headerData(3, Qt::Horizontal).toString(), u"threads"_s);
        const int odd = int(columnTexts(runs, 0).indexOf(u"clang-O3-4"));
        QCOMPARE(runs.model()->index(odd, 4).data(Qt::AccessibleDescriptionRole).toString(), u"outlier"_s);
        clickCell(runs, odd, 0);
        QCOMPARE(viewer.find<QComboBox>(u"run"_s).currentText(), u"clang-O3-4"_s);
    }

    void wrongMatrixSettingsSayWhyAndCanBeMended()
    {
        const Scratch scratch;
        Viewer viewer;
        viewer.drop(matrixLogs());
        viewer.openTab(u"Matrix"_s);
        enter(viewer, u"passes"_s, u"nonsense:off"_s);
        QVERIFY(labelTexts(viewer.find<BoxCard>()).contains(u"nonsense"));
        enter(viewer, u"passes"_s, {});
        enter(viewer, u"separator"_s, u"+"_s);
        QCOMPARE(viewer.workspace().currentTab, u"Matrix"_s);
        enter(viewer, u"separator"_s, u"-"_s);

        viewer.click(u"figures"_s);
        viewer.answerFileDialog(scratch.write(u"broken.yaml"_s, "figures: ["));
        QVERIFY(labelTexts(viewer.find<BoxCard>()).contains(u"broken.yaml"));
        viewer.click(u"dropFigures"_s);
        QCOMPARE(boxIn<TableView>(viewer, u"Runs"_s).model()->rowCount(), 18);
    }
};

HWS_TEST_SUITE(ResultTabsTest)
#include "result_tabs_test.moc"

#include "core/analysis/statistics/statistics.h"
#include "core/export/heatmap_data.h"
#include "core/workspace/heatmap/picture.h"
#include "tests/core/big_jobs/opened_runs.h"
#include "tests/core/report_program.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

#include <cmath>
#include <random>

using namespace hws;
using namespace hws::test;

class HeatmapTest : public QObject
{
    Q_OBJECT

    static Workspace ranksDrawing(const std::vector<Values>& watts)
    {
        Run run{.label = u"job"_s};
        for (const Values& rank : watts)
            run.samplers.push_back(gpuDrawing(int(run.samplers.size()), 0, rank));
        return workspaceOfRuns({run});
    }

    static Heatmap binned(const Workspace& workspace, int bins)
    {
        return buildHeatmap(workspace, buildCatalog(workspace), bins);
    }

    static QStringList labelsOf(const Heatmap& heatmap)
    {
        QStringList labels;
        for (const HeatmapRow& row : heatmap.rows)
            labels << row.label;
        return labels;
    }

private slots:
    void weighsCellsByTime()
    {
        Sampler uneven = gpuDrawing(0, 0, {100, 100, 300, 300});
        uneven.times = {0, 3, 3, 4};
        QCOMPARE(binned(workspaceOfRuns({{.samplers = {uneven}}}), 1).cells, Values{150});
        QCOMPARE(binned(ranksDrawing({{0, 40}}), 4).cells, (Values{5, 15, 25, 35}));
    }

    void leavesPausesAndGapsEmpty()
    {
        Sampler paused = gpuDrawing(0, 0, {10, 10, 30, 30});
        paused.times = {0, 0.5, 2.5, 3};
        paused.resumptions = {2};
        const Heatmap heatmap = binned(workspaceOfRuns({{.samplers = {paused}}}), 3);
        QCOMPARE(heatmapCsv(heatmap), "row,start_s,end_s,value\n0,0,1,10\n0,1,2,\n0,2,3,30\n");
        QVERIFY(heatmapJson(heatmap).contains(R"("cells":[[10,null,30]])"));
        QVERIFY(std::isnan(colorPositions(heatmap, 0)[1]));
        QCOMPARE(binned(ranksDrawing({{NAN, 7, NAN}}), 1).cells, Values{7});
    }

    void agreesWithRangeStatistics()
    {
        std::mt19937 random(7);
        Workspace workspace = workspaceFrom({dataPath(u"hws/nvidia2_cpu.yaml"_s)});
        const Run& run = *workspace.runs.front().run;
        for (int round = 0; round < 20; ++round) {
            const double start = std::uniform_real_distribution(0.0, 8.0)(random);
            workspace.zoom = Range{start, start + std::uniform_real_distribution(0.1, 8.0)(random)};
            const Heatmap heatmap = binned(workspace, 1 + round * 3);
            for (size_t row = 0; row < heatmap.rows.size(); ++row) {
                const Sampler& sampler = run.samplers[heatmap.rows[row].samplers.front()];
                for (size_t column = 0; column < heatmap.columnCount(); ++column) {
                    const Range bin{heatmap.xEdges[column], heatmap.xEdges[column + 1]};
                    const auto mean = rangeStatistics(sampler, *sampler.findSeries(u"power", u"power_usage"), bin).mean;
                    const double cell = heatmap.cell(row, column);
                    QVERIFY(mean ? std::abs(cell - *mean) < 1e-6 : std::isnan(cell));
                }
            }
        }
    }

    void maximumKeepsASpike()
    {
        Workspace workspace = ranksDrawing({{1, 1, 1, 1, 1, 999, 1, 1, 1}});
        workspace.heatmap.cell = HeatmapOptions::Cell::Maximum;
        QCOMPARE(binned(workspace, 2).cells, (Values{1, 999}));
    }

    void binsRanksAndSaysHowUnevenly()
    {
        Workspace workspace = ranksDrawing({{1, 1}, {2, 2}, {3, 3}, {10, 10}, {20, 20}});
        workspace.heatmap.rankBins = 2;
        const Heatmap heatmap = binned(workspace, 1);
        QCOMPARE(labelsOf(heatmap), (QStringList{u"0-2"_s, u"3-4"_s}));
        QCOMPARE(heatmap.cells, (Values{2, 15}));
        QCOMPARE(heatmap.yLabel, u"Rank (2 or 3 a row)");
        QCOMPARE(heatmap.rows[1].device->rank, 4);
    }

    void sortsByDeviationAndBandsTheRows()
    {
        Workspace workspace = ranksDrawing({{100, 100}, {101, 101}, {60, 60}, {110, 110}, {99, 99}});
        workspace.heatmap.sortByDeviation = true;
        const Heatmap heatmap = binned(workspace, 1);
        QCOMPARE(labelsOf(heatmap).join(u' '), u"2 3 1 4 0");
        QCOMPARE(heatmap.cells, (Values{60, 110, 101, 99, 100}));
        QCOMPARE((Values{heatmap.band.minimum[0], heatmap.band.median[0], heatmap.band.maximum[0]}),
                 (Values{60, 100, 110}));
    }

    void amplifiesBothWaysInThePictureOnly()
    {
        const Heatmap heatmap = binned(ranksDrawing({{5, 5}, {9, 9}, {5, 5}, {5, 5}, {5, 5}, {1, 1}}), 1);
        QCOMPARE(colorPositions(heatmap, 0), (std::vector<float>{0.5, 1, 0.5, 0.5, 0.5, 0}));
        QCOMPARE(colorPositions(heatmap, 1), (std::vector<float>{1, 1, 1, 0.5, 0, 0}));
    }

    void subtractsRunsRowByRow()
    {
        Workspace workspace =
            workspaceOfRuns({{.label = u"a"_s, .samplers = {gpuDrawing(0, 0, {5, 5}), gpuDrawing(1, 0, {9, 9})}},
                             {.label = u"b"_s, .samplers = {gpuDrawing(1, 0, {12, 12})}}});
        workspace.heatmapSubtrahend = workspace.runs[1].id;
        const Heatmap heatmap = binned(workspace, 1);
        QVERIFY(std::isnan(heatmap.cells[0]));
        QCOMPARE(heatmap.cells[1], -3.0);
        QCOMPARE(heatmap.valueRange, (Range{-3, 3}));
        QCOMPARE(heatmapColorMap(heatmap, {}).name, divergingColorMap().name);
    }

    void prefersASelectedRun()
    {
        const Run run{.samplers = {gpuDrawing(0, 0, {5, 5})}};
        Workspace workspace = workspaceOfRuns({run, run});
        QCOMPARE(heatmapRun(workspace)->id, workspace.baseline);
        workspace.runs[0].selected = false;
        QCOMPARE(heatmapRun(workspace)->id, workspace.runs[1].id);
    }

    void groupsByHostOnlyWhereHostsAreKnown()
    {
        const QString file = dataPath(u"hws/mpi_4_ranks.yaml"_s);
        Workspace workspace = workspaceFrom({file});
        QCOMPARE(labelsOf(binned(workspace, 4)).join(u' '), u"0 1 2 3");
        workspace.heatmap.rows = HeatmapOptions::Rows::Hosts;
        QVERIFY(errorOf([&] { binned(workspace, 4); }).contains(u"--ranks-per-node"));
        const Finished call = callReport({u"--heatmap=power.power_usage"_s, u"--group-by=host"_s,
                                          u"--ranks-per-node=2"_s, u"--format=json"_s, file});
        QCOMPARE(call.json()[u"rows"].toArray().size(), 2);
    }

    void refusesWhatItCannotShow()
    {
        Workspace workspace = ranksDrawing({{1, 2}});
        workspace.heatmap.timeBins = maximumTimeBins + 1;
        QVERIFY(errorOf([&] { binned(workspace, 1); }).contains(u"fewer bins"));
        workspace.heatmap = {.what = u"io.ops"_s};
        QVERIFY(errorOf([&] { binned(workspace, 1); }).contains(u"choose one of power.power_usage"));
        const Finished call =
            callReport({u"--heatmap=power.power_usage"_s, u"--colormap=jelly"_s, dataPath(u"hws/before.yaml"_s)});
        QCOMPARE(call.exitCode, 2);
        QVERIFY(call.errors.contains("viridis"));
    }

    void colorMapsRunFromEndToEnd()
    {
        QCOMPARE(findColorMap(u"Viridis"_s)->at(-1), 0x440154U);
        QCOMPARE(findColorMap(u"viridis"_s)->at(1), 0xfde725U);
        QCOMPARE(findColorMap(u"viridis_r"_s)->at(0), 0xfde725U);
        QCOMPARE(textColorOn(0xfde725), 0U);
        QCOMPARE(shortCellText({}, 831e6), u"831M");
        QCOMPARE(shortCellText({}, 3), u"3");
    }

    void bytesCountAsTheirTooltipsDo()
    {
        const Heatmap bytes{.valueLabel = u"Bytes"_s, .unit = u"B"_s, .valueRange = Range{0, 831e6}};
        QCOMPARE(shortCellText(bytes, 831e6), u"793Mi");
        QCOMPARE(valueScale(bytes).title, u"Bytes [MiB]");
        QCOMPARE(valueScale(bytes).divisor, 1024 * 1024);
    }
};

HWS_TEST_SUITE(HeatmapTest)
#include "heatmap_test.moc"

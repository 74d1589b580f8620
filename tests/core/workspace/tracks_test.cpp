#include "core/analysis/statistics/statistics.h"
#include "core/model/device_name.h"
#include "core/sheets/sheet_data.h"
#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/saving/choices_json.h"
#include "core/workspace/tracks/lanes.h"
#include "core/workspace/tracks/measurement.h"
#include "core/workspace/tracks/total_power.h"
#include "core/workspace/tracks/track_content.h"
#include "tests/core/big_jobs/opened_runs.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace hws::test {
namespace {

QStringList titlesOf(const std::vector<TrackRow>& rows)
{
    QStringList titles;
    for (const TrackRow& row : rows)
        titles << row.track->title;
    return titles;
}

/// Rank 5 draws twice as much, and rank 9 has a spike.
Workspace jobWithOddRank()
{
    Run run{.label = u"job"_s};
    for (int rank = 0; rank < 40; ++rank) {
        Values watts(3000, rank == 5 ? 200 : 100 + rank % 3);
        watts[1234] = rank == 9 ? 999.5 : watts[0];
        run.samplers.push_back(gpuDrawing(rank, 0, watts));
    }
    return workspaceOfRuns({run});
}

} // namespace

class TracksTest : public QObject
{
    Q_OBJECT

private slots:
    void totalPowerIntegratesToThePowerIntegrals()
    {
        // The last has too many distinct times to follow, and goes into bins.
        for (const auto& [devices, samples] : {std::pair(2, 5), std::pair(7, 300), std::pair(150, 2000)}) {
            QRandomGenerator random(1);
            Run run;
            for (int device = 0; device < devices; ++device) {
                Values times{random.bounded(5.0)};
                Values watts{50};
                while (std::ssize(times) < samples) {
                    times.push_back(times.back() + random.bounded(1.0));
                    watts.push_back(times.size() == 3 ? std::nan("") : 1 + random.bounded(300.0));
                }
                run.samplers.push_back(gpuDrawing({}, device, watts));
                run.samplers.back().times = std::move(times);
                run.samplers.back().series[0].isMeanSinceLast = device % 2 == 1;
            }
            const Workspace workspace = workspaceOfRuns({run});
            const Curve total = totalPower(workspace.runs[0], TimeAxis(workspace)).value();
            const double energy = workspace.runs[0].summary->energy.value();
            HWS_COMPARE_NEAR(timeWeightedMean(*total.sampler, *total.series).value() *
                                 total.sampler->sampledRange()->span(),
                             energy, energy * 1e-5);
        }
    }

    void aJobIsABandWithItsOddDeviceOnTop()
    {
        const Workspace workspace = jobWithOddRank();
        const Catalog catalog = buildCatalog(workspace);
        const std::vector<Track> tree = trackTree(workspace, catalog, Visibility::of(workspace, catalog));
        QCOMPARE(titlesOf(trackRows(tree, {})), QStringList({u"Total power"_s, u"Power"_s}));
        QCOMPARE(tree[1].children.size(), 40U);
        const TrackContent power = TrackContents(workspace, catalog).of(tree[1]);
        QCOMPARE(power.lines.size(), 2U);
        QVERIFY(power.lines[0].hasBand());
        QCOMPARE(power.lines[0].curve.series->values[1234], 101.0);
        QCOMPARE(power.lines[0].bandEnd(false).series->values.extremes(), Range({100, 100}));
        QCOMPARE(power.lines[0].bandEnd(true).series->values.extremes(), Range({200, 999.5}));
        QCOMPARE(power.lines[1].curve.label, u"Rank 5 · GPU 0");
        QCOMPARE(power.marks.size(), 1U);
        QCOMPARE(tracksOfDevice(tree, catalog, 5), QStringList{tree[1].children[5].id});
    }

    void repeatsAreAMeanWithABand()
    {
        Workspace workspace = workspaceOfRuns({Run{.label = u"a"_s, .samplers = {gpuDrawing({}, 0, {10, 10})}},
                                               Run{.label = u"b"_s, .samplers = {gpuDrawing({}, 0, {30, 50})}}});
        workspace.runs[1].repeat = Repeat::OfBaseline;
        const Catalog catalog = buildCatalog(workspace);
        const TrackContent power = TrackContents(workspace, catalog)
                                       .of(trackTree(workspace, catalog, Visibility::of(workspace, catalog)).at(0));
        QCOMPARE(power.lines.size(), 1U);
        QVERIFY(power.lines[0].curve.series->values == Values({20, 30}));
        QVERIFY(power.lines[0].bandEnd(true).series->values == Values({30, 50}));
    }

    void aMeasuredPhaseHasThePhasesEnergy()
    {
        const Workspace workspace = workspaceOfData({u"hws/before.yaml"_s});
        const Catalog catalog = buildCatalog(workspace);
        const std::vector<Lane> lanes = phaseLanes(workspace, catalog.timeAxis);
        const Lane::Stretch solve = *std::ranges::find(lanes.at(0).stretches, u"solve"_s, &Lane::Stretch::name);
        const double expected =
            std::ranges::find(workspace.runs[0].summary->phases, u"solve"_s, &Phase::name)->energy.value();
        HWS_COMPARE_NEAR(measure(workspace, catalog, metersOf(workspace, catalog).at(0), solve.time).joules, expected,
                         expected * 0.005);
        QCOMPARE(snappedTime(lanes, {}, solve.time.low + 0.01, 0.02), solve.time.low);
        QCOMPARE(snappedTime(lanes, {}, solve.time.low + 0.03, 0.02), solve.time.low + 0.03);
        QVERIFY(!measure(workspace, catalog, metersOf(workspace, catalog).at(0), {1e6, 2e6}).joules);
    }

    void choicesSurviveAWorkspaceFile()
    {
        Workspace saved = workspaceOfData({u"hws/before.yaml"_s});
        Workspace opened = saved;
        saved.notes = {Note{Range{1, 1}, u"moment"_s}, Note{Range{2, 3}, u"phase"_s}};
        saved.mark = Range{2, 4};
        saved.ownZooms[u"chart"_s].y = Range{5, 6};
        saved.tracks = {QStringList{u"a"_s}, QStringList{u"b"_s}, std::set{u"c"_s},
                        std::map<QString, int>{{u"d"_s, 90}}};
        applyChoices(choicesToJson(saved), opened);
        QVERIFY(opened.notes == saved.notes && opened.mark == saved.mark && opened.ownZooms == saved.ownZooms &&
                opened.tracks == saved.tracks);
    }

    void aSecondUnitStaysOutOfThePythonToolsWay()
    {
        Workspace workspace = workspaceOfData({u"hws/before.yaml"_s});
        const Sampler& sampler = workspace.runs[0].run->samplers.back();
        CustomPlot& plot = workspace.customPlots.emplace_back();
        plot.against = u"temperature.temperature"_s;
        for (const SeriesRole role : {SeriesRole::Power, SeriesRole::Clock})
            plot.series.push_back(
                {0, sampler.device, sampler.findSeries(role)->group, sampler.findSeries(role)->metric, u"#123456"_s});
        const QByteArray json = customPlotsJson(workspace);
        QVERIFY(QJsonDocument::fromJson(json)[u"custom_plots"][0][u"series"][1].isUndefined());
        QVERIFY(parseCustomPlots(workspace, json, {}).plots == workspace.customPlots);
        QCOMPARE(customPlot(workspace, buildCatalog(workspace), plot, 0).rightAxisTitle, u"Clock [MHz]"_s);
    }

    void plainWords()
    {
        QCOMPARE(shortModelName(u"NVIDIA A100-SXM4-40GB"_s), u"A100");
        QCOMPARE(shortModelName(u"NVIDIA H100 80GB HBM3"_s), u"H100");
        QCOMPARE(shortModelName(u"Intel(R) Data Center GPU Max 1550"_s), u"Max 1550");
        QCOMPARE(quantityText(780'123, u"W"_s), u"780.12 kW");
        QCOMPARE(readingText(0.1 + 0.2), u"0.3");
        QCOMPARE(readingText(1'000'000'100.123), u"1000000100.123");
        Workspace workspace = workspaceOfData({u"hws/before.yaml"_s});
        workspace.alignment = {Alignment::Mode::Event, u"x"_s};
        QCOMPARE(TimeAxis(workspace).title(), u"Time [s] since start");
    }

    void sixteenColoursStandApart()
    {
        for (int one = 0; one < 16; ++one) {
            for (int other = 0; other < one; ++other) {
                int distance = 0;
                for (const int channel : {1, 3, 5})
                    distance += std::abs(seriesColor(one).mid(channel, 2).toInt(nullptr, 16) -
                                         seriesColor(other).mid(channel, 2).toInt(nullptr, 16));
                QVERIFY2(distance > 75, qPrintable(seriesColor(one) + seriesColor(other)));
            }
        }
    }

    void aCopiedTableHoldsPlainNumbers()
    {
        Table table{{u"Run"_s, u"Energy"_s}};
        table.rows.push_back({std::vector{Table::Cell{u"=a"_s}, quantityCell(2500, u"J"_s)}});
        table.rows.push_back({std::vector{Table::Cell{u"b"_s}, quantityCell(1e6, u"J"_s, u"cut"_s)}});
        QCOMPARE(tableText(table, {1, 0}), u"Run\tEnergy [J]\tComplete\nb\t1000000\tno\n'=a\t2500\tyes\n");
    }
};

HWS_TEST_SUITE(TracksTest)

} // namespace hws::test

#include "tracks_test.moc"

#include "core/analysis/statistics/median.h"
#include "core/export/stacked_figure.h"
#include "core/workspace/tracks/measurement.h"
#include "core/workspace/tracks/ruler.h"
#include "core/workspace/tracks/total_power.h"
#include "tests/core/big_jobs/opened_runs.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <numeric>

namespace hws::test {
namespace {

QString tickLabelsOf(const std::vector<AxisTicks::Tick>& ticks)
{
    QStringList labels;
    for (const AxisTicks::Tick& tick : ticks)
        labels << tick.label;
    return labels.join(u'|');
}

/// Of the track with that title among the top ones.
TrackContent topTrackContent(const Workspace& workspace, const QString& title)
{
    const Catalog catalog = buildCatalog(workspace);
    const std::vector<Track> tree = trackTree(workspace, catalog, Visibility::of(workspace, catalog));
    return TrackContents(workspace, catalog)
        .of(tree.at(size_t(std::ranges::find(tree, title, &Track::title) - tree.begin())));
}

Run runStartingAt(qint64 seconds, TimeBase::Kind kind, const QString& zone = {})
{
    Run run{.label = QString::number(seconds), .samplers = {gpuDrawing({}, 0, {10, 10})}};
    run.sources.emplace_back().log.timeZone = zone;
    run.samplers[0].originNs = seconds * 1'000'000'000;
    run.samplers[0].timeBase.kind = kind;
    return run;
}

} // namespace

class TimelineReadingTest : public QObject
{
    Q_OBJECT

private slots:
    void ticksFallOnMinutesAndHours()
    {
        QCOMPARE(tickLabelsOf(elapsedTicks({0, 1199.898}, 5)), u"0|5 min|10 min|15 min");
        QCOMPARE(tickLabelsOf(elapsedTicks({-1800, 5400}, 4)), u"-30 min|0|30 min|1 h|1 h 30 min");
        QCOMPARE(tickLabelsOf(elapsedTicks({59.5, 60.5}, 2)), u"59.5 s|1 min|1 min 0.5 s");
        QCOMPARE(elapsedText(3599.96, 1), u"1 h");
    }

    void theTimeOfDayIsInTheZoneOfTheLog()
    {
        // 2026-07-03 21:58:20 UTC
        constexpr qint64 start = 1'783'115'900;
        const auto clockOf = [](std::vector<Run> runs, Alignment alignment = {}) {
            Workspace workspace = workspaceOfRuns(std::move(runs));
            workspace.alignment = std::move(alignment);
            return sharedDayClock(workspace, TimeAxis(workspace));
        };
        const Run written = runStartingAt(start, TimeBase::Kind::LocalClock);
        QCOMPARE(clockOf({written}).value().title, u"Time of day");
        QCOMPARE(clockOf({written}).value().textAt(5.9), u"21:58:25");
        QCOMPARE(clockOf({runStartingAt(start, TimeBase::Kind::Utc)}).value().title, u"Time of day (UTC)");
        const DayClock berlin = clockOf({runStartingAt(start, TimeBase::Kind::LocalClock, u"Europe/Berlin"_s)}).value();
        QCOMPARE(berlin.title, u"Time of day (UTC+02:00)");
        QCOMPARE(tickLabelsOf(berlin.ticks({0, 180}, 3)), u"23:59|2026-07-04|00:01");

        const Run later = runStartingAt(start + 600, TimeBase::Kind::LocalClock);
        QVERIFY(!clockOf({written, later}));
        QCOMPARE(clockOf({later, written}, {Alignment::Mode::Clock}).value().textAt(0), u"21:58:20");
    }

    void aPauseHasNoReadings()
    {
        Run run{.samplers = {gpuDrawing({}, 0, {10, 20, 90, 90}), gpuDrawing({}, 1, Values(12, 30))}};
        run.samplers[0].times = {0, 1, 10, 11};
        run.samplers[0].resumptions = {2};
        const Workspace workspace = workspaceOfRuns({run});
        const TrackContent power = topTrackContent(workspace, u"Power"_s);
        const TrackLine total = topTrackContent(workspace, u"Total power"_s).lines.at(0);
        QVERIFY(!power.lines.at(0).sampleAt(4) && power.lines.at(1).sampleAt(4) && !total.sampleAt(4));
        QCOMPARE(power.lines[0].sampleAt(10), 2U);
        QCOMPARE(total.curve.series->values[total.sampleAt(0.9).value()], 50.0);
    }

    void theTotalOfCountersBeginsWithTheirFirstStep()
    {
        Run run{.samplers = {gpuDrawing({}, 0, {std::nan(""), 10, 30}), gpuDrawing({}, 1, {std::nan(""), 40, 40})}};
        for (Sampler& sampler : run.samplers)
            sampler.series[0].isMeanSinceLast = true;
        const Workspace workspace = workspaceOfRuns({run});
        const Curve total = totalPower(workspace.runs[0], TimeAxis(workspace)).value();
        QCOMPARE(total.sampler->times.decoded(), (Values{0, 1, 1, 2}));
        QCOMPARE(total.series->values.decoded(), (Values{50, 50, 70, 70}));
    }

    void stepsAreOneStretchUntilTheyHaveRoom()
    {
        Run run{.samplers = {gpuDrawing({}, 0, Values(421, 100))}};
        run.samplers[0].events.push_back({u"load"_s, 0});
        for (int step = 0; step < 400; ++step)
            run.samplers[0].events.push_back({u"step"_s, 10.0 + step});
        run.samplers[0].events.push_back({u"save"_s, 410});
        const Workspace workspace = workspaceOfRuns({run});
        const Lane lane = phaseLanes(workspace, TimeAxis(workspace)).at(0);
        const Lane whole = laneWithin(lane, {0, 420}, 1000);
        QCOMPARE(whole.stretches.size(), 3U);
        QCOMPARE(whole.stretches[1].label(), u"step ×400");
        QCOMPARE(laneWithin(lane, {100.5, 110.5}, 1000).stretches.size(), 11U);
        QCOMPARE(
            lanesOfRun(workspace, TimeAxis(workspace), workspace.runs[0], LikePhases::Apart).at(0).stretches.size(),
            402U);
    }

    void aNoteInsideAnotherLiesBelowIt()
    {
        const std::vector notes{Note{Range{2, 3}}, Note{Range{4, 4}}, Note{Range{1, 8}}, Note{Range{8, 9}},
                                Note{Range{3, 5}}};
        QVERIFY(noteRows(notes) == std::vector<size_t>({1, 2, 0, 0, 1}));
    }

    void coloursTellRunsAndDashesKindsOfDevice()
    {
        const Workspace workspace = workspaceOfData({u"hws/before.yaml"_s, u"hws/after.yaml"_s});
        std::map<std::pair<QString, int>, std::set<std::pair<size_t, DeviceKind>>> meanings;
        for (const TrackLine& line : topTrackContent(workspace, u"Power"_s).lines)
            meanings[{line.curve.color, line.curve.dash}].emplace(line.runs.front(), line.curve.sampler->hardware.kind);
        QCOMPARE(meanings.size(), 4U);
        QVERIFY(std::ranges::all_of(meanings, [](const auto& each) { return each.second.size() == 1; }));
    }

    void aBandAndATotalOfManyAreThoseOfTheirSamples()
    {
        for (const int devices : {100, 101}) {
            QRandomGenerator random(1);
            Run run;
            for (int device = 0; device < devices; ++device) {
                // Some stand still, and many readings are equal.
                Values watts(50, 7);
                if (device % 5 > 0)
                    std::ranges::generate(watts, [&] { return 1 + random.bounded(device % 2 == 0 ? 12 : 500); });
                run.samplers.push_back(gpuDrawing(device, 0, watts));
            }
            const Workspace workspace = workspaceOfRuns({run});
            const TrackLine band = topTrackContent(workspace, u"Power"_s).lines.at(0);
            const Curve total = totalPower(workspace.runs[0], TimeAxis(workspace)).value();
            for (size_t sample = 0; sample < 50; ++sample) {
                Values watts;
                for (const Sampler& sampler : run.samplers)
                    watts.push_back(sampler.series[0].values[sample]);
                QCOMPARE(band.curve.series->values[sample], median(watts));
                QCOMPARE(band.bandEnd(true).series->values[sample], std::ranges::max(watts));
                QCOMPARE(total.series->values[sample], std::reduce(watts.begin(), watts.end()));
            }
        }
    }

    void aCrowdOfRunsIsOneBandWithoutTheWasteOfOne()
    {
        std::vector<Run> runs(17, runsIn(fileContents(dataPath(u"../../resources/examples/example.csv"_s))).at(0));
        for (Run& run : runs)
            run.label = QString(QChar(u'a' + int(&run - runs.data())));
        const Workspace workspace = workspaceOfRuns(runs);
        const TrackContent power = topTrackContent(workspace, u"Power"_s);
        QCOMPARE(power.lines.size(), 1U);
        QCOMPARE(power.lines[0].curve.label, u"17 runs · min, median, max");
        const Lane lane = topTrackContent(workspace, u"Activity"_s).lanes.at(0);
        QCOMPARE(lane.title, u"a");
        QVERIFY(std::ranges::none_of(lane.stretches, &Lane::Stretch::isWaste));
    }

    void anOddDeviceIsWorthALookAndNoAlarm()
    {
        Run job;
        for (int rank = 0; rank < 8; ++rank)
            job.samplers.push_back(gpuDrawing(rank, 0, Values(20, rank == 5 ? 400 : 300 + rank)));
        QCOMPARE(topTrackContent(workspaceOfRuns({job}), u"Power"_s).marks.at(0).urgency, Finding::Urgency::WorthALook);
    }

    void whatHasNoRoomIsCounted()
    {
        std::vector<Run> runs;
        runs.reserve(11);
        for (int run = 0; run < 11; ++run)
            runs.push_back(runStartingAt(run, TimeBase::Kind::Utc));
        const Workspace many = workspaceOfRuns(runs);
        QCOMPARE(unmeasuredRunCount(many, buildCatalog(many)), 3U);

        Run job;
        for (int rank = 0; rank < 30; ++rank)
            job.samplers.push_back(gpuDrawing(rank, 0, {10, 10}));
        Workspace workspace = workspaceOfRuns({job});
        const Catalog catalog = buildCatalog(workspace);
        workspace.tracks.unfolded = {trackTree(workspace, catalog, Visibility::of(workspace, catalog)).at(1).id};
        const StackedFigure figure = timelineFigure(workspace, catalog);
        QCOMPARE(figure.overflow.size(), 8U);
        QVERIFY(figureCsv(figure).contains("Rank 29"));
    }
};

HWS_TEST_SUITE(TimelineReadingTest)

} // namespace hws::test

#include "timeline_reading_test.moc"

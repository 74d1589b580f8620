#include "core/analysis/statistics/statistics.h"
#include "core/opening/nodes.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

namespace hws::test {
namespace {

RunSummary summaryOfText(const SamplerText& text)
{
    return summarise(runsOf(text.document())[0]);
}

RangeStatistics powerStatistics(const SamplerText& text, Range range)
{
    const Sampler sampler = runsOf(text.document())[0].samplers[0];
    return rangeStatistics(sampler, sampler.series[0], range);
}

} // namespace

class EnergyTest : public QObject
{
    Q_OBJECT

private slots:
    void flatPowerOverARange()
    {
        const RangeStatistics flat = powerStatistics({.times = "0, 0.1, 10", .power = "100, 100, 100"}, {2, 5});
        HWS_COMPARE_NEAR(flat.joules, 300, 1e-9);
        QCOMPARE(flat.mean, 100.0);
        QVERIFY(!powerStatistics({}, {5, 6}).joules);
    }

    void meansAreWeightedByTime()
    {
        const RangeStatistics uneven = powerStatistics({.times = "0, 0, 1, 10", .power = "900, 10, 100, 100"}, {0, 10});
        HWS_COMPARE_NEAR(uneven.mean, 95.5, 1e-9);
        QCOMPARE(uneven.minimum, 10.0);
        QCOMPARE(uneven.maximum, 900.0);
    }

    void aPauseHasEnergyButNoWeight()
    {
        const RangeStatistics paused = powerStatistics({.times = "0, 1, 11, 14",
                                                        .power = "100, 100, 200, 200",
                                                        .eventTimes = "1, 11",
                                                        .eventNames = "\"sampling_paused\", \"sampling_resumed\""},
                                                       {0, 14});
        HWS_COMPARE_NEAR(paused.mean, 175, 1e-9);
        HWS_COMPARE_NEAR(paused.joules, 2200, 1e-9);
    }

    void counters_data()
    {
        QTest::addColumn<QByteArray>("counter");
        QTest::addColumn<double>("joules");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const char* counter, double joules, const QString& warning) {
            QTest::newRow(name) << QByteArray(counter) << joules << warning;
        };
        row("raw", "1000, 1100, 1200, 1300, 1400", 400, {});
        row("wraps", "0, 100, 200, 5, 105", 400, u"counter_fell"_s);
        row("wraps and climbs back", "0, 100, 5, 105, 205", 400, u"counter_fell"_s);
        row("failed reads", "0, -9e15, nan, 0, 400", 400, u"failed_reads"_s);
        row("reads 0 twice", "0, 100, 0, 0, 400", 400, u"failed_reads"_s);
        row("dies", "0, 100, 0, 0, 0", 400, u"counter_fell counter_stuck"_s);
        row("never moves", "0, 0, 0, 0, 0", 400, u"counter_stuck"_s);
        row("last read fails", "0, 100, 200, 300, -1", 400, u"failed_reads"_s);
        row("absent", "", 400, {});
    }

    void counters()
    {
        QFETCH(QByteArray, counter);
        QFETCH(double, joules);
        QFETCH(QString, warning);
        const RunSummary summary =
            summaryOfText({.times = "0, 1, 2, 3, 4", .power = "100, 100, 100, 100, 100", .energy = counter});
        HWS_COMPARE_NEAR(summary.energy, joules, 1e-9);
        QCOMPARE(warningKinds(summary.warnings).join(u' '), warning);
    }

    void failedPowerReadsAreNoValues()
    {
        const RunSummary inTheMiddle = summaryOfText({.power = "100, -1, 100"});
        QCOMPARE(inTheMiddle.energy, 200.0);
        QCOMPARE(inTheMiddle.samplers[0].meanPower, 100.0);
        QCOMPARE(warningKinds(inTheMiddle.warnings).join(u' '), u"failed_reads");
        QCOMPARE(warningKinds(summaryOfText({.power = "100, 100, nan"}).warnings), {u"partial_energy"_s});
    }

    void aCounterThatSkippedReadingsStillGivesTheTotal()
    {
        const SamplerText node{.device = "cray_pm_counters_device",
                               .power = "",
                               .more = "  energy:\n    unit: \"J\"\n    values: [7000, 7900]\n"};
        const RunSummary summary = summarise(runsOf(node.document() + SamplerText().document())[0]);
        QCOMPARE(summary.energy, 900.0);
        QVERIFY(!summary.phases[0].energy);
        QCOMPARE(warningKinds(summary.warnings), QStringList({u"misaligned"_s, u"untimed_energy"_s}));
    }

    void theSoundCopyOfADeviceCounts()
    {
        for (const SamplerText& poor : {SamplerText{.power = "0, 0, 0"}, SamplerText{.times = "0, 0.1, 0.2"}}) {
            Run run = runsOf(poor.onRank(0) + SamplerText().onRank(1))[0];
            assignNodes(run, 2);
            QCOMPARE(summarise(run).energy, 200.0);
        }
    }

    void aMismatchShowsBoth()
    {
        const RunSummary summary = summaryOfText({.power = "163.5, 163.5, 163.5", .energy = "0, 90, 187"});
        QCOMPARE(summary.energy, 187.0);
        QCOMPARE(summary.samplers[0].powerIntegral, 327.0);
        HWS_CONTAINS(summary.warnings.at(0).message, u"says 187.0 J, but the power integrates to 327.0 J");
    }

    void zeroWattsIsNoReading()
    {
        for (const char* counter : {"", "0, 0, 0"}) {
            const RunSummary summary = summaryOfText({.power = "0, 0, 0", .energy = counter});
            QVERIFY(!summary.energy && !summary.peakSampler);
            QCOMPARE(warningKinds(summary.warnings), {u"no_power_reading"_s});
        }
        QCOMPARE(summaryOfText({.power = "0, 0, 0", .energy = "0, 50, 90"}).energy, 90.0);
    }

    void unitsAreConvertedOrRefused()
    {
        const RunSummary milliwatts = summarise(runsOf(SamplerText().document().replace("\"W\"", "\"mW\""))[0]);
        HWS_COMPARE_NEAR(milliwatts.energy, 0.2, 1e-12);
        HWS_COMPARE_NEAR(milliwatts.samplers[0].peakPower(), 0.1, 1e-12);
        const RunSummary unknown = summarise(runsOf(SamplerText().document().replace("\"W\"", "\"hp\""))[0]);
        QVERIFY(!unknown.energy);
        QCOMPARE(warningKinds(unknown.warnings), {u"unit"_s});
    }

    void aNodeIsCountedOnce()
    {
        const SamplerText text;
        Run run = runsOf(text.onRank(0) + text.onRank(1) + text.onRank(2) + text.onRank(3))[0];
        QCOMPARE(summarise(run).energy, 800.0);
        HWS_CONTAINS(summarise(run).notes.join(u' '), u"--ranks-per-node");
        assignNodes(run, 4);
        QCOMPARE(summarise(run).energy, 200.0);
        QCOMPARE(summarise(run).phases[0].energy, 200.0);
    }

    void overlappingRecordingsAreNotSummed()
    {
        const Workspace workspace = workspaceOfData({u"hws/cray_pm_counters.yaml"_s, u"hws/appended_runs.yaml"_s});
        QCOMPARE(workspace.runs.size(), 3U);
        QCOMPARE(workspace.runs[0].summary->energy, 4473.0);
        HWS_COMPARE_NEAR(workspace.runs[1].summary->energy, 4205.615, 1e-5);
        HWS_COMPARE_NEAR(workspace.runs[2].summary->energy, 3909.148, 1e-5);
    }
};

HWS_TEST_SUITE(EnergyTest)

} // namespace hws::test

#include "energy_test.moc"

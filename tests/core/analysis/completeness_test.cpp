#include "core/analysis/statistics/statistics.h"
#include "core/workspace/sides.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include <QJsonArray>
#include <random>

using namespace hws;
using namespace hws::test;

namespace {

const char* const flat100 = "100, 100, 100, 100, 100";
const char* const flat150 = "150, 150, 150, 150, 150";

SamplerText gpu(int index, const QByteArray& power, const QByteArray& counter = {})
{
    return {.device = "gpu_nvidia_device_" + QByteArray::number(index),
            .times = "0, 1, 2, 3, 4",
            .power = power,
            .energy = counter,
            .eventTimes = "0, 1, 4",
            .eventNames = "\"sampling_started\", \"solve\", \"sampling_stopped\""};
}

/// Two noisy GPUs, with power, a counter or both.
class Recording
{
public:
    Recording(std::mt19937& random, double watts, int sensors)
    {
        for (Device& device : m_devices) {
            double joules = 50'000;
            for (size_t sample = 0; sample < samples; ++sample) {
                const double now = watts + double(random() % 40) / 10;
                device.times.push_back(double(sample));
                if (sensors != 0)
                    device.power.push_back(now);
                if (sensors != 1)
                    device.counter.push_back(joules += now);
            }
        }
    }

    QByteArray text() const
    {
        const auto list = [](const Values& values) {
            QByteArrayList items;
            for (const double value : values)
                items << QByteArray::number(value, 'f', 1);
            return items.join(", ");
        };
        QByteArray all;
        for (const Device& device : m_devices) {
            SamplerText sampler = gpu(int(&device - m_devices.data()), list(device.power), list(device.counter));
            sampler.times = list(device.times);
            sampler.eventTimes = device.hasEvent ? "0, 10, 39.1" : "0, 39.1";
            sampler.eventNames = device.hasEvent ? sampler.eventNames : "\"sampling_started\", \"sampling_stopped\"";
            all += sampler.document();
        }
        return all;
    }

    QByteArray damaged(std::mt19937& random) const
    {
        Recording copy = *this;
        for (size_t round = random() % 3; round < 3; ++round)
            damage(copy.m_devices[random() % 2], random);
        copy.m_devices.resize(random() % 10 == 0 ? 1 : 2);
        const QByteArray whole = copy.text();
        return random() % 6 == 0 ? whole.first(qsizetype(random() % size_t(whole.size()))) : whole;
    }

private:
    static constexpr size_t samples = 40;

    struct Device {
        Values times;
        Values power;
        Values counter;
        bool hasEvent = true;
    };

    static void damage(Device& device, std::mt19937& random)
    {
        const size_t first = random() % device.times.size();
        const size_t end =
            random() % 2 == 0 ? device.times.size() : first + 1 + random() % (device.times.size() - first);
        Values& series = random() % 2 == 0 ? device.power : device.counter;
        const size_t kind = random() % 6;
        const double frozen = series.empty() ? 0 : series[first];
        const double lost = series.empty() || &series == &device.power ? 0 : series[end - 1] - frozen;
        const std::array faulty{0.0, std::nan(""), frozen, frozen};
        for (size_t sample = first; sample < series.size() && kind < faulty.size(); ++sample) {
            if (sample < end)
                series[sample] = faulty[kind];
            else if (kind == 3)
                series[sample] -= lost;
        }
        for (Values* values : {&device.times, &device.power, &device.counter})
            values->resize(kind == 4 ? std::min(values->size(), first + 1) : values->size());
        device.hasEvent &= kind != 5;
    }

    std::vector<Device> m_devices{2};
};

} // namespace

class CompletenessTest : public QObject
{
    Q_OBJECT

private slots:

    void aBrokenRunNeverPassesTheGate_data()
    {
        QTest::addColumn<QByteArray>("baseline");
        QTest::addColumn<QByteArray>("candidate");
        QTest::addColumn<QString>("limit");
        QTest::addColumn<int>("exitCode");
        const auto row = [](const char* name, const QByteArray& baseline, const QByteArray& candidate, int exitCode,
                            const QString& limit = u"energy=5"_s) {
            QTest::newRow(name) << baseline << candidate << limit << exitCode;
        };
        const QByteArray twoGpus = gpu(0, flat100).document() + gpu(1, flat100).document();
        const QByteArray first = gpu(0, flat150).document();
        SamplerText early = gpu(1, "150, 150");
        early.times = "0, 1";
        SamplerText eventless = gpu(1, flat150);
        eventless.eventTimes = "0, 4";
        eventless.eventNames = "\"sampling_started\", \"sampling_stopped\"";
        row("healthy", twoGpus, twoGpus, 0);
        row("zero watts", twoGpus, first + gpu(1, "150, 0, 0, 0, 0").document(), 1);
        row("ends early", twoGpus, first + early.document(), 1);
        row("lacks the event", twoGpus, first + eventless.document(), 1, u"solve:energy=5"_s);
        row("not finite", twoGpus, first + gpu(1, "1e308, 1e308, 1e308, 1e308, 1e308").document(), 1);
        const QByteArray counted = gpu(0, flat100, "1000, 1100, 1200, 1300, 1400").document();
        for (const char* counter : {"1000, 1150, 0, 0, 0", "1000, 1130, 10, 140, 270", "1000, 1150, 1150, 1150, 1150",
                                    "1000, 1150, 1300, 1300, 1300", "1000, 1000, 1000, 1150, 1300"}) {
            row((QByteArray(counter) + " with power").constData(), counted, gpu(0, flat150, counter).document(), 3);
            row(counter, counted, gpu(0, "", counter).document(), 1);
        }
        const QByteArray joules = ",Joules,power/energy-pkg/,1000,100.00,,\n";
        const QByteArray perf = "1.0,10.00" + joules + "2.0,10.00" + joules + "3.0,10.00" + joules;
        row("not counted", perf, "1.0,10.00" + joules + "2.0,<not counted>" + joules + "3.0,<not counted>" + joules, 1);
        const QByteArray text = fileContents(dataPath(u"perf/default.txt"_s));
        row("died", text, "./triad: Segmentation fault\n" + text, 1, u"time=5"_s);
        row("died among intervals", perf, perf + "./triad: Killed\n", 1);
        const auto stage = [](const QByteArray& more) {
            return QByteArray("{\"stages\": [{\"name\": \"a\", \"wall_time_s\": 1" + more + "}]}");
        };
        row("failed", stage(""), stage(", \"status\": \"FAILED\""), 1, u"time=5"_s);
        row("error", stage(""), stage(", \"error\": \"out of memory\""), 1, u"time=5"_s);
        row("succeeded", stage(""), stage(", \"status\": \"success\", \"error\": null"), 0, u"time=5"_s);
    }

    void aBrokenRunNeverPassesTheGate()
    {
        QFETCH(const QByteArray, baseline);
        QFETCH(const QByteArray, candidate);
        QFETCH(const QString, limit);
        QFETCH(const int, exitCode);
        const Scratch scratch;
        const QStringList files{scratch.write(u"old"_s, baseline), scratch.write(u"new"_s, candidate)};
        const Finished gate = callReport(QStringList{u"--compare"_s, u"--fail-above"_s, limit} + files);
        QVERIFY2(gate.exitCode == exitCode, (gate.errors + gate.output).constData());
        const QByteArray shown = callReport(QStringList{u"--compare"_s} + files).output;
        QVERIFY2(!shown.contains("less energy") && (exitCode != 1 || shown.contains("incomplete")), shown.constData());
    }

    void aRegressionNeverPassesWhateverIsDamaged()
    {
        std::mt19937 random(14);
        int passesOfHealthyRuns = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            const Recording good(random, 100, trial % 3);
            const Recording worse(random, 150, trial % 3);
            const QByteArray baseline = good.text();
            const auto verdictOf = [&](const QByteArray& candidate, const std::optional<QString>& phase) {
                std::optional<Verdict> verdict;
                errorOf([&] {
                    const Workspace workspace = workspaceOfRuns({runsOf(baseline)[0], runsOf(candidate)[0]});
                    verdict = overallVerdict(
                        checkLimits(Comparison(sidesOf(workspace).sides), {{phase, Quantity::Energy, 5}}));
                });
                return verdict;
            };
            const QByteArray damaged = worse.damaged(random);
            QVERIFY2(verdictOf(damaged, std::nullopt) != Verdict::Pass &&
                         verdictOf(damaged, u"solve"_s) != Verdict::Pass,
                     damaged.constData());
            passesOfHealthyRuns +=
                verdictOf(Recording(random, 100, trial % 3).text(), u"solve"_s) == Verdict::Pass ? 1 : 0;
        }
        QCOMPARE(passesOfHealthyRuns, 1500);
    }

    void failedReadsOfACounterAreGaps_data()
    {
        QTest::addColumn<QByteArray>("counter");
        QTest::addColumn<int>("gaps");
        QTest::newRow("low twice") << QByteArray("1000000, 1000100, 7, 3, 1000400") << 2;
        QTest::newRow("high") << QByteArray("1000, 1100, 4294967295, 1300, 1400") << 1;
        QTest::newRow("somewhat high twice") << QByteArray("1000, 9000, 9000, 1300, 1400") << 2;
        QTest::newRow("high and low") << QByteArray("1000, 1100, 4294967295, 0, 1400") << 2;
        QTest::newRow("negative") << QByteArray("1000, 1100, -81000000, 1300, 1400") << 1;
        QTest::newRow("0 first") << QByteArray("0, 1000000100, 1000000200, 1000000300, 1000000400") << 1;
    }

    void failedReadsOfACounterAreGaps()
    {
        QFETCH(const QByteArray, counter);
        QFETCH(const int, gaps);
        const Run run = runsOf(gpu(0, flat100, counter).document())[0];
        const RunSummary summary = summarise(run);
        HWS_COMPARE_NEAR(summary.energy, 400, 1e-9);
        QVERIFY(summary.completeness.isComplete());
        QCOMPARE(warningKinds(summary.warnings), {u"failed_reads"_s});
        QCOMPARE(std::ranges::count_if(run.samplers[0].findSeries(SeriesRole::Energy)->values,
                                       [](double value) { return std::isnan(value); }),
                 gaps);
    }

    void aCounterThatLeapsAtEitherEndIsBridged()
    {
        for (const char* counter : {"1000, 1100, 1200, 1300, 4294967295", "7, 1000100, 1000200, 1000300, 1000400"})
            HWS_COMPARE_NEAR(summarise(runsOf(gpu(0, flat100, counter).document())[0]).energy, 400, 1e-9);
    }

    void aSensorThatRepeatsItsValueHasNotFrozen()
    {
        QByteArray table = "time,energy_j\n";
        for (int sample = 0; sample <= 103; ++sample)
            table += QByteArray::number(sample) + ',' +
                     QByteArray::number(5000 + (sample + 2) / 4 * (400 + sample / 40)) + '\n';
        const RunSummary summary = summarise(runsOf(table)[0]);
        QVERIFY2(summary.completeness.isComplete(), qPrintable(summary.completeness.energyDoubt));
        for (const char* name :
             {"hws/before.yaml", "hws/amd2.yaml", "hws/intel.yaml", "hws/mpi_4_ranks.yaml", "hws/cray_pm_counters.yaml",
              "hws/nvidia2_cpu.yaml", "hws/plssvm_tracking.yaml", "hws/cpu_measured_no_turbostat.yaml",
              "hws/single_sample.yaml", "logs/energibridge.csv", "perf/interval.txt"})
            QVERIFY2(workspaceOfData({QString::fromUtf8(name)}).runs[0].summary->completeness.isComplete(), name);
    }

    void onlyThePhaseWithTheHoleIsIncomplete()
    {
        const Scratch scratch;
        const QString log =
            scratch.write(u"log.csv"_s, "time,power_w\n0,10\n1,10\n2,10\n3,10\n4,10\n60,10\n61,10\n62,10\n");
        const QJsonValue run =
            callReport({u"--summary"_s, u"--format=json"_s, log, u"--events"_s, scratch.write(u"e.csv"_s, "3,solve\n")})
                .json()
                .value(u"runs")[0];
        QCOMPARE(run[u"complete"], QJsonValue(false));
        QCOMPARE(run[u"samplers"][0][u"complete"], QJsonValue(false));
        QCOMPARE(run[u"phases"][0][u"complete"], QJsonValue(true));
        QCOMPARE(run[u"phases"][1][u"complete"], QJsonValue(false));
    }

    void nothingThatWasMeasuredIsLostInSilence()
    {
        const QByteArray heading = "#           time             counts unit events\n";
        const QByteArray line = "              10.00 Joules power/energy-pkg/\n";
        QCOMPARE(runsOf(heading + "     1.000000000" + line + "^C     1.500000000" + line)[0].statedEnergy, 20.0);
        QCOMPARE(runsOf("10.00,Joules,power/energy-pkg/,1000,100.00,,\n5.00,Joules,power/energy-ram/,1000,NaN,,\n")[0]
                     .statedEnergy,
                 15.0);
        QCOMPARE(summarise(runsOf(SamplerText{.times = "0, 1", .power = "100W, 100 W"}.document())[0]).energy, 100.0);
        QCOMPARE(warningKinds(runsOf(SamplerText{.times = "0, 1", .power = "high, low"}.document())[0].warnings),
                 {u"not_a_number"_s});
    }

    void extremesAreSamples()
    {
        const Sampler sampler = runsOf(SamplerText{.power = "100, 120, 300"}.document())[0].samplers[0];
        QCOMPARE(rangeStatistics(sampler, sampler.series[0], {0.5, 1.5}).maximum, 120.0);
        QCOMPARE(rangeStatistics(sampler, sampler.series[0], {0.5, 1.5}).minimum, 120.0);
        QVERIFY(!rangeStatistics(sampler, sampler.series[0], {1.2, 1.8}).maximum);
        HWS_COMPARE_NEAR(rangeStatistics(sampler, sampler.series[0], {1.2, 1.8}).mean, 210, 1e-9);
    }

    void eachMeanPowerSaysWhereItComesFrom()
    {
        const Scratch scratch;
        const QByteArray shown =
            callReport(
                {u"--summary"_s,
                 scratch.write(
                     u"a"_s,
                     SamplerText{.times = "0, 2, 5", .power = "65.4, 65.4, 65.4", .energy = "0, 112, 280"}.document())})
                .output;
        HWS_CONTAINS(shown, "Mean power: 56.0 W (from the counter");
        HWS_CONTAINS(shown, "Mean of the power readings");
    }
};

HWS_TEST_SUITE(CompletenessTest)
#include "completeness_test.moc"

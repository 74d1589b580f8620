#include "core/workspace/tracks/total_power.h"
#include "tests/core/coverage/job_folder.h"
#include "tests/support/recordings.h"

using namespace hws;
using namespace hws::test;

class PartsTest : public QObject
{
    Q_OBJECT

private slots:

    void aFileThatEndsEarlyMakesItsRunIncomplete()
    {
        const JobFolder job;
        job.write(u"a/gpu.csv"_s, SmiLog{.to = 50}.text());
        job.write(u"a/cpu.csv"_s, meterTable("cpu_power_w", 100));
        job.write(u"b/gpu.csv"_s, SmiLog().text());
        job.write(u"b/wall.csv"_s, meterTable("power_w", 600, 30));
        job.write(u"c/n1.csv"_s, SmiLog().text());
        job.write(u"c/n2.csv"_s, SmiLog{.to = 30, .seed = 2}.text());
        for (const QString& arguments : {u"--join a"_s, u"--join b"_s, u"--merge c"_s})
            HWS_CONTAINS(job.summary(arguments)[u"doubt"].toString(), u"and the run's other files at 1 min 40 s");
    }

    void aNodeWhoseLoggerNeverStartedIsNotLeftOut()
    {
        const JobFolder job;
        job.write(u"job/alpha.csv"_s, SmiLog().text());
        job.write(u"job/beta.csv"_s, "Failed to initialize NVML: Driver/library version mismatch\n");
        const Finished merged = job.call(u"--summary --merge job"_s);
        QCOMPARE(merged.exitCode, 1);
        HWS_CONTAINS(merged.errors, "beta.csv");
        HWS_CONTAINS(merged.errors, "Driver/library version mismatch");
    }

    void aPackedRankCountsLikeAPlainOne()
    {
        const JobFolder job;
        job.write(u"job/0.yaml"_s, SamplerText().document());
        const QString packed = job.write(u"job/1.yaml"_s, SamplerText().document());
        QCOMPARE(runInShell(u"gzip \"$1\""_s, {}, {packed}).exitCode, 0);
        QCOMPARE(job.summary(u"--merge job"_s)[u"energy_j"].toDouble(), 400.0);
    }

    void twoNodesAreNotJoinedAndNoFileCountsTwice()
    {
        const JobFolder job;
        job.write(u"n1.csv"_s, SmiLog{.watts = steady(300), .gpus = 2}.text());
        job.write(u"n2.csv"_s, SmiLog{.watts = steady(310), .gpus = 2, .seed = 2}.text());
        job.write(u"copy.csv"_s, fileContents(job.path(u"n1.csv"_s)));
        HWS_CONTAINS(job.call(u"--summary --join n1.csv n2.csv"_s).errors, "use --merge");
        HWS_COMPARE_NEAR(job.summary(u"--merge n1.csv n2.csv"_s)[u"energy_j"].toDouble(), 122'000, 20);
        HWS_CONTAINS(job.call(u"--summary --merge n1.csv ./n1.csv"_s).errors, "given twice");
        QCOMPARE(job.summary(u"--merge n1.csv copy.csv"_s)[u"complete"], QJsonValue(false));
    }

    void aRestartedLoggerGivesOneDevice()
    {
        const JobFolder job;
        job.write(u"first.csv"_s, SmiLog{.to = 50}.text());
        for (const auto& [restart, isComplete] : {std::pair(40, true), {52, true}, {70, false}}) {
            job.write(u"second.csv"_s, SmiLog{.from = double(restart), .seed = 2}.text());
            const QJsonValue run = job.summary(u"--join second.csv first.csv"_s);
            HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 20'000, 30);
            QCOMPARE(run[u"samplers"].toArray().size(), 1);
            QCOMPARE(run[u"complete"].toBool(), isComplete);
        }
    }

    void mergedLogsShareTheWallClock()
    {
        const JobFolder job;
        const auto load = [](double time, int) { return time >= 10 && time < 20 ? 500 : 100; };
        job.write(u"n1.csv"_s, SmiLog{.watts = load}.text());
        job.write(u"n2.csv"_s, SmiLog{.watts = load, .from = 4, .seed = 2}.text());
        HWS_COMPARE_NEAR(job.summary(u"--merge n1.csv n2.csv --range 10:19.9"_s)[u"energy_j"].toDouble(), 9900, 20);
        QCOMPARE(job.summary(u"--merge n1.csv n2.csv"_s)[u"complete"], QJsonValue(true));
    }

    void aPartTakesTheZoneThatFits()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog{.start = noon + 7200}.text());
        job.write(u"wall.csv"_s, meterTable("power_w", 600));
        for (const char* zone : {"", "--time-zone gpu.csv=Europe/Berlin", "--time-zone Asia/Tokyo"}) {
            const QJsonValue run = job.summary(u"--join gpu.csv wall.csv "_s + QString::fromUtf8(zone));
            HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 60'000, 5);
            QCOMPARE(run[u"duration_s"].toDouble(), 100.0);
        }
        const QJsonValue apart = job.summary(u"--join gpu.csv wall.csv --time-zone gpu.csv=UTC"_s);
        QCOMPARE(apart[u"complete"], QJsonValue(false));
        HWS_CONTAINS(apart[u"warnings"][0][u"message"].toString(), u"--time-zone FILE=ZONE");
    }

    void aSparseTableWithoutPowerSpoilsNothing()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog().text());
        job.write(u"room.csv"_s, meterTable("temp_c", 21, 60, 30));
        job.write(u"ev.csv"_s, jobEvents());
        const QJsonValue run = job.summary(u"--join gpu.csv room.csv --events ev.csv"_s);
        QCOMPARE(run[u"complete"], QJsonValue(true));
        QCOMPARE(run[u"warnings"].toArray().size(), 0);
        QCOMPARE(phaseNamed(run, u"solve"_s)[u"too_short"], QJsonValue(false));
    }

    void joiningThousandsOfDevicesIsRefused()
    {
        const JobFolder job;
        job.write(u"a.csv"_s, SmiLog{.to = 4, .step = 2, .gpus = 1100}.text());
        job.write(u"b.csv"_s, SmiLog{.to = 4, .step = 2, .gpus = 1100}.text());
        HWS_CONTAINS(job.call(u"--summary --join a.csv b.csv"_s).errors, "at most 1,000 devices");
    }

    void theTotalPowerIsLevelToItsEnds()
    {
        const Workspace workspace = workspaceOfRuns(runsOf(SmiLog{.to = 10, .gpus = 4, .noise = 0}.text()));
        const std::optional<Curve> total = totalPower(workspace.runs.front(), TimeAxis(workspace));
        QCOMPARE(total.value().series->values.extremes(), (Range{800, 800}));
    }
};

HWS_TEST_SUITE(PartsTest)
#include "parts_test.moc"

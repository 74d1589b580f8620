#include "core/sheets/tab_plan.h"
#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/sides.h"
#include "tests/core/coverage/job_folder.h"

#include <QDir>

#include <random>

using namespace hws;
using namespace hws::test;

namespace {

QByteArray gpuLog(double watts, double start = noon, double seconds = 100, int gpus = 2)
{
    return SmiLog{.watts = steady(watts), .to = seconds, .step = 1, .gpus = gpus, .start = start}.text();
}

QByteArray cpuLog(int watts, double start = noon)
{
    QByteArray text = "time,cpu_power_w\n";
    for (int second = 0; second <= 100; ++second)
        text += QByteArray::number(qint64(start) + second) + ',' + QByteArray::number(watts) + '\n';
    return text;
}

/// 100 s of two GPUs and a processor of 50 W, with events.
void writeRun(const JobFolder& job, const QString& folder, double watts, double start = noon)
{
    job.write(folder + u"/gpu.csv"_s, gpuLog(watts, start));
    job.write(folder + u"/cpu.csv"_s, cpuLog(50, start));
    job.write(folder + u"/events.csv"_s, jobEvents(start));
}

/// Five caps with three repeats each. In `name`, %1 is the cap and %2 the repeat. 250 W takes the least energy.
void writeSweep(const JobFolder& job, const QString& name)
{
    double start = noon;
    for (const auto& [cap, seconds] : {std::pair(150, 200), {200, 135}, {250, 100}, {300, 96}, {350, 92}}) {
        for (int repeat = 1; repeat <= 3; ++repeat)
            job.write(name.arg(cap).arg(repeat), gpuLog(cap, start += 1000, seconds + repeat - 2, 1));
    }
}

QStringList valuesOfKey(const QJsonValue& rows, const QString& key)
{
    QStringList values;
    for (const QJsonValue row : rows.toArray())
        values << row[key].toVariant().toString();
    return values;
}

QString labelsOf(const JobFolder& job, const QString& arguments)
{
    return valuesOfKey(job.call(u"--summary --format json "_s + arguments).json()[u"runs"], u"label"_s).join(u' ');
}

} // namespace

class FoldersTest : public QObject
{
    Q_OBJECT

private slots:
    void logsOfDifferentToolsAreOneRunWithTheirEvents()
    {
        const JobFolder job;
        writeRun(job, u"job"_s, 200);
        job.write(u"job/train.log"_s,
                  "2026-06-01 12:00:01,000 - INFO - step 1\n2026-06-01 12:00:02,000 - INFO - step 2\n");
        const QJsonValue run = job.summary(u"job"_s);
        QCOMPARE(run[u"label"], u"job"_s);
        QCOMPARE(run[u"complete"], true);
        HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 45'000, 50);
        QCOMPARE(valuesOfKey(run[u"phases"], u"name"_s).join(u' '), u"(start) setup solve write end"_s);
        const QByteArray messages = job.call(u"--summary job"_s).errors;
        HWS_CONTAINS(messages, "job/ is read as one run, from cpu.csv, gpu.csv, events.csv.");
        HWS_CONTAINS(messages, "left out as empty or no recording: train.log");
        QCOMPARE(labelsOf(job, u"job/gpu.csv job/cpu.csv"_s), u"gpu cpu"_s);
        HWS_COMPARE_NEAR(job.call(u"--ledger --format json job"_s).json()[u"total"][u"energy_j"].toDouble(), 45'000,
                         50);
    }

    void logsThatDoNotOverlapStayApart()
    {
        const JobFolder job;
        job.write(u"job/gpu.csv"_s, gpuLog(200));
        job.write(u"job/cpu.csv"_s, cpuLog(50, noon + 400));
        QCOMPARE(labelsOf(job, u"job"_s), u"cpu gpu"_s);
        job.write(u"job/gpu.csv"_s, gpuLog(200, noon + 400 + 7200));
        QCOMPARE(labelsOf(job, u"job"_s), u"job"_s);
    }

    void tablesOfResultsAreLeftOut()
    {
        const JobFolder job;
        writeRun(job, u"runs/a"_s, 200);
        writeRun(job, u"runs/b"_s, 200, nextDay);
        job.write(u"runs/a/results.csv"_s, "epoch,time,loss\n1,10.5,0.9\n2,21.0,0.7\n3,31.5,0.6\n");
        job.write(u"runs/summary.csv"_s, "time,energy_j\n1,45000\n2,45001\n3,45100\n");
        QCOMPARE(labelsOf(job, u"runs"_s), u"a b"_s);
        HWS_CONTAINS(job.call(u"--summary runs"_s).errors, "summary.csv");
    }

    void aLostLogMakesItsRunIncomplete()
    {
        const JobFolder job;
        writeRun(job, u"job"_s, 200);
        job.write(u"job/slurm.err"_s, {});
        job.write(u"job/stderr.csv"_s, {});
        QCOMPARE(job.summary(u"job"_s)[u"complete"], true);
        job.write(u"job/turbostat.txt"_s, {});
        HWS_CONTAINS(job.summary(u"job"_s)[u"doubt"].toString(), u"turbostat.txt cannot be read");
        QCOMPARE(job.call(u"--ledger --format json job"_s).json()[u"total"][u"complete"], false);
    }

    void foldersOfRepeatsGiveAGateAndAComment()
    {
        const JobFolder job;
        for (int repeat = 1; repeat <= 3; ++repeat) {
            writeRun(job, u"main/%1"_s.arg(repeat), 200 + repeat, noon + 1000 * repeat);
            writeRun(job, u"patch/%1"_s.arg(repeat), 240 + repeat, nextDay + 1000 * repeat);
        }
        const Finished gate =
            job.call(u"--compare --baseline main/ patch/ --fail-above solve:energy=5 --format markdown"_s);
        QCOMPARE(gate.exitCode, 3);
        const QByteArray top = gate.output.left(gate.output.indexOf("<details>"));
        QVERIFY2(top.count('\n') <= 20, top);
        HWS_CONTAINS(top, "## FAIL: patch (3 runs) against main (3 runs)\n");
        HWS_CONTAINS(top, "fail: Energy of solve +17.");
        HWS_CONTAINS(top, "Devices that changed: GPU ");
        QVERIFY(gate.output.endsWith("</details>\n"));

        QVERIFY(QDir().mkpath(job.path(u"patch/4"_s)));
        QCOMPARE(job.gate(u"--baseline main patch"_s, u"energy=50"_s), 1);
    }

    void theRepeatsOfASettingAreOnePoint_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("best");
        QTest::newRow("folders of folders") << u"caps/%1W/rep%2/gpu.csv"_s << u"250W"_s;
        QTest::newRow("folders of files") << u"caps/%1W/%2.csv"_s << u"250W"_s;
        QTest::newRow("worded names") << u"caps/cap%1_run%2.csv"_s << u"cap250"_s;
        QTest::newRow("numbered names") << u"caps/pl%1-%2.csv"_s << u"pl250"_s;
    }

    void theRepeatsOfASettingAreOnePoint()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, best);
        const JobFolder job;
        writeSweep(job, name);
        const QJsonValue sweep = job.call(u"--compare caps --format json"_s).json()[u"sweep"];
        QCOMPARE(sweep[u"least_energy"], best);
        QCOMPARE(valuesOfKey(sweep[u"settings"], u"runs"_s).join(u' '), u"3 3 3 3 3"_s);
        const QJsonValue setting = sweep[u"settings"][2];
        HWS_COMPARE_NEAR(setting[u"duration_s"].toDouble(), 100, 1e-9);
        HWS_COMPARE_NEAR(setting[u"duration_interval_s"][1].toDouble(), 100 + 4.303 / std::sqrt(3), 0.01);
        HWS_CONTAINS(QString::fromUtf8(job.call(u"--compare caps"_s).output), u"Least energy in "_s + best);
        QCOMPARE(job.call(u"--export-plots out --figure energy-time --format csv caps"_s).exitCode, 0);
        HWS_CONTAINS(fileContents(job.path(u"out/energy-time.csv"_s)), "Energy [kJ],x_low,x_high,y_low,y_high,run\n");
        QCOMPARE(job.call(u"--analyze caps --format csv"_s).exitCode, 0);
        QVERIFY(!job.call(u"--analyze caps"_s).output.contains("Amdahl"));
    }

    void numbersThatCountThreadsAreNoRepeats()
    {
        const JobFolder job;
        double start = noon;
        for (const char* compiler : {"gcc", "clang", "icx"}) {
            for (int threads = 1; threads <= 3; ++threads)
                job.write(u"runs/%1-%2.csv"_s.arg(QLatin1StringView(compiler)).arg(threads),
                          gpuLog(200, start += 1000, 120.0 / threads));
        }
        QCOMPARE(job.call(u"--compare runs --format json"_s).json()[u"sweep"][u"settings"].toArray().size(), 9);
    }

    void pureNoiseNamesNoWinner()
    {
        std::mt19937 random(25); // NOLINT(*-msc*)
        std::normal_distribution<double> watts(200, 6);
        int winners = 0;
        for (int sweep = 0; sweep < 100; ++sweep) {
            const JobFolder job;
            for (int run = 0; run < 15; ++run)
                job.write(u"s/%1/%2.csv"_s.arg(run / 3).arg(run), gpuLog(watts(random), noon + 100 * run, 10, 1));
            const QByteArray text = job.call(u"--compare s"_s).output;
            const qsizetype advice = text.indexOf("Least energy");
            QVERIFY(advice > 0);
            winners += int(!text.mid(advice, text.indexOf('\n', advice) - advice).contains("noise cannot tell"));
        }
        QVERIFY2(winners <= 5, QByteArray::number(winners));
    }

    void aCapThatIsSweptIsNoFinding()
    {
        const JobFolder job;
        const auto capped = [](int limit) {
            QByteArray text = "timestamp, power.draw [W], power.limit [W], clocks_throttle_reasons.active\n";
            for (int second = 10; second < 40; ++second)
                text += "2026/06/01 12:00:" + QByteArray::number(second) + ".000, 99.5 W, " +
                        QByteArray::number(limit) + " W, 0x4\n";
            return text;
        };
        for (const int limit : {100, 200, 300})
            job.write(u"%1.csv"_s.arg(QChar(u'a' + limit / 100)), capped(limit));
        HWS_CONTAINS(job.call(u"--analyze b.csv"_s).output, "throttled (power cap)");
        QVERIFY(!job.call(u"--analyze b.csv c.csv d.csv"_s).output.contains("throttled"));
    }

    void nodesGoByTheirFilesOrFolders()
    {
        const JobFolder job;
        for (int node = 1; node <= 4; ++node) {
            job.write(u"flat/n%1.csv"_s.arg(node), gpuLog(node == 3 ? 260 : 200 + node));
            writeRun(job, u"deep/n%1"_s.arg(node), node == 3 ? 260 : 200 + node);
        }
        HWS_CONTAINS(job.call(u"--summary flat"_s).errors, "if they are the nodes or ranks of one job, give --merge");
        for (const auto& [folder, cpuWatts] : {std::pair(u"flat"_s, 0), std::pair(u"deep"_s, 50)}) {
            const QJsonValue run = job.summary(u"--merge "_s + folder);
            QCOMPARE(run[u"label"], folder);
            QCOMPARE(valuesOfKey(run[u"hosts"], u"host"_s).join(u' '), u"n1 n2 n3 n4"_s);
            HWS_COMPARE_NEAR(run[u"hosts"][2][u"energy_j"].toDouble(), 100 * (520 + cpuWatts), 60);
            HWS_COMPARE_NEAR(run[u"peak_total_power_w"].toDouble(), 2 * 867 + 4 * cpuWatts, 8);
            QCOMPARE(run[u"odd_host"], u"n3"_s);
            HWS_CONTAINS(job.call(u"--summary --merge "_s + folder).output, "n3 took 2");
        }
        QCOMPARE(job.summary(u"--merge deep"_s)[u"phases"].toArray().size(), 5);
        QVERIFY(QFile::remove(job.path(u"deep/n2/gpu.csv"_s)));
        HWS_CONTAINS(job.summary(u"--merge deep"_s)[u"doubt"].toString(), u"n2/ has fewer logs");
        job.write(u"flat/n3.csv"_s, gpuLog(203));
        QVERIFY(job.summary(u"--merge flat"_s)[u"odd_host"].isNull());
    }

    void linksAndDepthHaveLimits()
    {
        const JobFolder job;
        job.write(u"top/a/gpu.csv"_s, gpuLog(200));
        job.write(u"top/b/gpu.csv"_s, gpuLog(200, nextDay));
        QVERIFY(QFile::link(u"b"_s, job.path(u"top/latest"_s)));
        QVERIFY(QFile::link(u".."_s, job.path(u"top/up"_s)));
        QCOMPARE(labelsOf(job, u"top"_s), u"a b"_s);
        HWS_CONTAINS(job.call(u"--summary top"_s).errors, "latest/, up/");
        job.write(u"far/1/2/3/gpu.csv"_s, gpuLog(200));
        HWS_CONTAINS(job.call(u"--summary far"_s).errors, "at most 2 folders down");
    }

    void aWorkspaceKeepsTheLayout()
    {
        const JobFolder job;
        for (int run = 0; run < 6; ++run)
            writeRun(job, u"caps/%1W/%2"_s.arg(200 + 50 * (run / 2)).arg(run), 200 + run, noon + 1000 * run);
        saveWorkspace(openInputs({.inputs = {job.path(u"caps"_s)}}).workspace, job.path(u"kept.hwsw"_s), false);
        const Workspace kept = openWorkspace(job.path(u"kept.hwsw"_s)).workspace;
        QCOMPARE(kept.name, u"caps"_s);
        QCOMPARE(answerOf(kept).tab, u"Comparison"_s);
        QCOMPARE(sidesOf(kept).sides.at(2).label(), u"300W"_s);
        QCOMPARE(kept.runs.at(5).label, u"300W/5"_s);
        QCOMPARE(kept.runs.at(5).summary->phases.size(), 5U);
    }
};

HWS_TEST_SUITE(FoldersTest)
#include "folders_test.moc"

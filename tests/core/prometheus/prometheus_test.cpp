#include "core/workspace/saving/workspace_file.h"
#include "tests/core/prometheus/made_answers.h"
#include "tests/core/report_program.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace hws;
using namespace hws::test;

class PrometheusTest : public QObject
{
    Q_OBJECT

    static QString energiesIn(const QByteArrayList& files, const QString& runLabel = {})
    {
        const Scratch scratch;
        QStringList paths;
        for (const QByteArray& text : files)
            paths << scratch.write(u"day%1.json"_s.arg(paths.size() + 1), text);
        return energiesOf(workspaceFrom(paths, {.log = LogOptions{.runLabel = runLabel}}));
    }

    static QString energiesIn(const MadeAnswer& answer, const QString& runLabel = {})
    {
        return energiesIn(QByteArrayList{answerText(answer)}, runLabel);
    }

    static QByteArray firstDay()
    {
        return answerText(busyGpu("gpu=0 hpc_job=7", 0, 600) + busyGpu("gpu=0 hpc_job=8", 630, 1200));
    }

    static QByteArray secondDay(int from) { return answerText(busyGpu("gpu=0 hpc_job=8", from, 1830)); }

private slots:
    void aGpuHasItsCounterAndItsHost()
    {
        MadeAnswer answer = busyGpu("gpu=0 UUID=GPU-a modelName=A100", 0, 600);
        answer[0].value = always(170);
        const ReadLog log = readLog(answerText(answer));
        QCOMPARE(log.run.kind, u"prometheus");
        QCOMPARE(log.energies(), QList<double>{120'000});
        QCOMPARE(log.warnings(), QStringList());
        QCOMPARE(log.run.samplers.at(0).host, u"n1");
        QCOMPARE(log.run.samplers.at(0).originNs, qint64(noon) * 1'000'000'000);
        QVERIFY(log.run.samplers.at(0).findSeries(SeriesRole::Utilisation));
    }

    void everyJouleIsInOneRun()
    {
        const MadeAnswer answer = busyGpu("gpu=0 hpc_job=7", 0, 600) + busyGpu("gpu=0", 630, 900) +
                                  busyGpu("gpu=0 hpc_job=8", 930, 1200) + busyGpu("gpu=1", 0, 1200);
        QCOMPARE(energiesIn(answer), u"7: 120000 J, 8: 54000 J, (no job): 306000 J");
        QCOMPARE(energiesIn(answer, u"gpu"_s), u"0: 240000 J, 1: 240000 J");
        HWS_CONTAINS(errorOf([&] { energiesIn(answer, u"pod"_s); }), u"choose from Hostname, gpu, hpc_job");
    }

    void aGpuBetweenJobsIsUnused()
    {
        MadeAnswer idle = busyGpu("gpu=0", 630, 1500);
        idle[2].value = always(0);
        const std::vector<Run> runs =
            runsOf(answerText(busyGpu("gpu=0 hpc_job=7", 0, 600) + idle + busyGpu("gpu=0 hpc_job=8", 1530, 1800)));
        RunSummary summary = summarise(runs.back());
        HWS_COMPARE_NEAR(summary.ledger[LedgerPart::Unused].joules, 186'000, 1e-3);
    }

    void theLedgerKeepsAHistoryOfManyFilesTogether()
    {
        const Scratch scratch;
        QStringList arguments{u"--ledger"_s, u"--format"_s, u"json"_s};
        for (int part = 0; part < 1100; ++part)
            arguments << scratch.write(u"%1.json"_s.arg(part),
                                       answerText(busyGpu("gpu=0 hpc_job=7", 60 * part, 60 * part + 30)));
        QCOMPARE(callReport(arguments).json().value(u"runs").toArray().size(), 1);
    }

    void theLedgerOfOneRunIsTheSameFromManyFilesAsFromFew()
    {
        const auto ledgerFrom = [](int files) {
            const Scratch scratch;
            const int seconds = 3600 / files;
            QStringList arguments{u"--ledger"_s};
            for (int part = 0; part < files; ++part) {
                MadeAnswer answer = busyGpu("gpu=0 hpc_job=7", seconds * part, seconds * (part + 1) - 30);
                MadeAnswer unused = busyGpu("gpu=1 hpc_job=7", seconds * part, seconds * (part + 1) - 30);
                unused.last().value = always(0);
                arguments << scratch.write(u"%1.json"_s.arg(part), answerText(answer + unused));
            }
            return callReport(arguments).output;
        };
        HWS_CONTAINS(ledgerFrom(2), "Unused");
        QCOMPARE(ledgerFrom(60), ledgerFrom(2));
    }

    void aSharedGpuCountsOnce()
    {
        QCOMPARE(energiesIn(busyGpu("gpu=0 GPU_I_ID=1", 0, 600) + busyGpu("gpu=0 GPU_I_ID=2", 0, 600)),
                 u"day1: 120000 J");
        const MadeAnswer pods = busyGpu("gpu=0 pod=a", 0, 600) + busyGpu("gpu=0 pod=b", 300, 600);
        QCOMPARE(energiesIn(pods), u"day1: 120000 J");
        QCOMPARE(energiesIn(pods, u"pod"_s), u"a: 90000 J?, b: 30000 J?");
        QCOMPARE(energiesIn(busyGpu("gpu=0 GPU_I_ID=1 hpc_job=7", 0, 600) + busyGpu("gpu=0 GPU_I_ID=2", 0, 600)),
                 u"7: 60000 J?, (no job): 60000 J?");
    }

    void twoDevicesUnderOneNameAreInDoubt()
    {
        QCOMPARE(energiesIn(MadeAnswer{MadeSeries{"DCGM_FI_DEV_POWER_USAGE", "gpu=0 rack=a", 0, 600, always(100)},
                                       MadeSeries{"DCGM_FI_DEV_POWER_USAGE", "gpu=0 rack=b", 0, 600, always(300)}}),
                 u"day1: 60000 J?");
    }

    void jobstatsNamesTheJobByALabelOrAValue()
    {
        const QByteArray gpu = "instance=n1:9445 minor_number=0 uuid=GPU-a";
        const MadeSeries power{"nvidia_gpu_power_usage_milliwatts", gpu, 0, 1200, always(100'000)};
        const MadeSeries job{"nvidia_gpu_jobId", gpu, 0, 1200, [](int second) { return second <= 600 ? 1191148 : 0; }};
        QCOMPARE(energiesIn(MadeAnswer{power, job}), u"1191148: 60000 J, (no job): 60000 J");
        QCOMPARE(energiesIn(MadeAnswer{MadeSeries{power.name, gpu + " jobid=5", 0, 600, power.value}}), u"5: 60000 J");
        QCOMPARE(energiesIn(busyGpu("gpu=0 UUID=GPU-a", 0, 1200) + MadeAnswer{power, job}),
                 u"1191148: 120000 J, (no job): 120000 J");
    }

    void raplWrapsAndCountsOnce()
    {
        const auto wrapping = [](int second) { return std::fmod(250'000 + 100.0 * second, 262'144); };
        const QByteArray name = "node_rapl_package_joules_total";
        const QByteArray first = "instance=n1:9100 index=0 path=/intel-rapl:0";
        const MadeAnswer answer{
            MadeSeries{name, first, 0, 600, wrapping},
            MadeSeries{name, "instance=n1:9100 index=0 path=/intel-rapl-mmio:0", 0, 600, wrapping},
            MadeSeries{"node_rapl_core_joules_total", first + ":0", 0, 600, risingBy(50)},
            MadeSeries{"node_rapl_dram_joules_total", first + ":1", 0, 600, risingBy(10)},
            MadeSeries{"ceems_rapl_package_joules_total", "hostname=n1 index=0", 0, 600, wrapping},
            MadeSeries{"kepler_node_cpu_joules_total", "node_name=n1 zone=package", 0, 600, risingBy(100)}};
        QCOMPARE(energiesIn(answer), u"day1: 66000 J");
    }

    void aCounterThatStartsOverIsBridged()
    {
        MadeAnswer answer = busyGpu("gpu=0", 0, 600);
        answer[1].value = [](int second) { return 200'000.0 * (second < 300 ? second + 9000 : second - 290); };
        const ReadLog log = readLog(answerText(answer));
        QCOMPARE(log.energies(), QList<double>{120'000});
        QCOMPARE(log.warnings().size(), 1);
    }

    void aNodesMeterContainsItsDevices()
    {
        const MadeAnswer meter{MadeSeries{"ceems_ipmi_dcmi_current_watts", "hostname=n1", 0, 600, always(500)}};
        const MadeAnswer cpu{MadeSeries{"ceems_rapl_package_joules_total", "hostname=n1", 0, 600, risingBy(100)}};
        QCOMPARE(energiesIn(busyGpu("gpu=0", 0, 600) + meter + cpu), u"day1: 300000 J");
        QCOMPARE(energiesIn(busyGpu("gpu=0 hpc_job=7", 0, 600) + meter + cpu), u"7: 120000 J, (nodes): 60000 J");
        const MadeAnswer apart{MadeSeries{"kepler_platform_watts", "node_name=n1.example", 0, 600, always(500)}};
        QCOMPARE(energiesIn(busyGpu("gpu=0", 0, 600) + apart), u"day1: 420000 J?");
    }

    void keplersPartsAddUp()
    {
        const MadeSeries idle{"kepler_node_package_joules_total", "instance=n1 mode=idle", 0, 600, risingBy(20)};
        const MadeSeries dynamic{idle.name, "instance=n1 mode=dynamic", 0, 600, risingBy(80)};
        const MadeSeries platform{"kepler_node_platform_joules_total", "instance=n1", 0, 600, always(0)};
        QCOMPARE(energiesIn(MadeAnswer{idle, dynamic, platform}), u"day1: 60000 J");
        QCOMPARE(energiesIn(MadeAnswer{dynamic}), u"day1: 48000 J?");
        const QByteArray supply = "node_name=n1 source_type=PowerSupply source_id=PS";
        QCOMPARE(energiesIn(MadeAnswer{MadeSeries{"kepler_platform_watts", supply + '1', 0, 600, always(100)},
                                       MadeSeries{"kepler_platform_watts", supply + '2', 0, 600, always(100)}}),
                 u"day1: 120000 J");
    }

    void realKeplerFilesGiveThePlatformsEnergy()
    {
        const QString folder = externalSamplePath(u"more/loggers/prometheus"_s);
        if (!QFileInfo::exists(folder))
            QSKIP("The sample collection is not here");
        HWS_COMPARE_NEAR(loadLog({folder + u"/kepler-cpu-load-3s-step.json"_s}).summary.energy, 149'823, 1e-6);
        HWS_COMPARE_NEAR(loadLog({folder + u"/kepler-node-joules-counters.json"_s}).summary.energy, 8643, 1e-6);
    }

    void anyOtherSeriesIsCharted()
    {
        const ReadLog log = readLog(answerText({MadeSeries{"room_celsius", "job=x room=a", 0, 600, always(20)},
                                                MadeSeries{"room_celsius", "job=x room=b", 0, 600, always(21)}}));
        QCOMPARE(log.run.samplers.at(1).device.name, u"room=b");
        QCOMPARE(log.run.samplers.at(1).series.at(0).values.back(), 21.0);
        QVERIFY(!log.summary.energy);
        HWS_CONTAINS(log.summary.warnings.at(0).message, u"sum() and rate()");
    }

    void answersAreOneHistory()
    {
        const QString whole = u"7: 120000 J, 8: 240000 J, (no job): 6000 J"_s;
        QCOMPARE(energiesIn({firstDay(), secondDay(1230)}), whole);
        QCOMPARE(energiesIn({firstDay(), secondDay(900), firstDay()}), whole);
        QCOMPARE(energiesIn(QByteArrayList{secondDay(1200) + '\n' + firstDay()}), whole);
        QCOMPARE(energiesIn({answerText(busyGpu("gpu=0", 0, 600)), answerText(busyGpu("gpu=0", 630, 900)),
                             answerText(busyGpu("gpu=0", 9000, 9300))}),
                 u"day1 to day2: 180000 J, day3: 60000 J");
    }

    void aJobThatReachesIntoAMissingDayIsIncomplete()
    {
        const MadeAnswer before = busyGpu("gpu=0 hpc_job=7", 0, 600) + busyGpu("gpu=1 hpc_job=8", 0, 600);
        const MadeAnswer after = busyGpu("gpu=0 hpc_job=7", 9000, 9600) + busyGpu("gpu=1 hpc_job=9", 9000, 9600);
        QCOMPARE(energiesIn({answerText(before), answerText(after)}), u"7: 1920000 J, 8: 120000 J?, 9: 120000 J?");
    }

    void staleRepeatsAreNoReadings()
    {
        for (const bool hasCounter : {true, false}) {
            const auto watts = [](int second) { return 200 + std::min(second, 600) / 30 % 2; };
            MadeAnswer answer = busyGpu("gpu=0 hpc_job=7", 0, 900) + busyGpu("gpu=0 hpc_job=8", 630, 1230);
            answer[0].value = watts;
            answer[1].value = [](int second) { return risingBy(200'000)(std::min(second, 600)); };
            answer.removeIf([&](const MadeSeries& each) { return !hasCounter && each.name.contains("ENERGY"); });
            QCOMPARE(energiesIn(answer), hasCounter ? u"7: 120000 J, 8: 120000 J, (no job): 6000 J"_s
                                                    : u"7: 120300 J, 8: 120000 J, (no job): 6000 J"_s);
        }
        const auto stairs = [](int second) { return risingBy(100)(second - second % 30); };
        const ReadLog fine =
            readLog(answerText({MadeSeries{"node_rapl_package_joules_total", "index=0", 0, 600, stairs, 5}}));
        QCOMPARE(fine.summary.samplers.at(0).powerRange, (Range{100, 100}));
    }

    void troubleInAnAnswerIsSaid()
    {
        const QByteArray error = "{\"status\":\"error\",\"errorType\":\"execution\",\"error\":\"too many samples\"}";
        const MadeAnswer gpu = busyGpu("gpu=0", 0, 600);
        HWS_CONTAINS(errorOf([&] { readLog(error); }), u"Prometheus answered with an error: too many samples");
        HWS_CONTAINS(errorOf([&] { readLog(answerText({})); }), u"holds no series");
        const ReadLog warned = readLog(answerText(gpu, ",\"warnings\":[\"a store is down\"]"));
        HWS_CONTAINS(warned.summary.completeness.energyDoubt, u"a store is down");
        for (const QByteArray& text :
             {answerText(gpu) + error, answerText(gpu) + "<html>", answerText(gpu, ",\"isPartial\":true"),
              answerText(gpu).replace("\"95\"]]", "\"95\",1]]")})
            QCOMPARE(energiesIn(QByteArrayList{text}), u"day1: 120000 J?");
    }

    void anAnswerThatIsCutAnywhereIsNeverComplete()
    {
        const QByteArray whole = answerText(busyGpu("gpu=0", 0, 90));
        for (qsizetype size = 1; size < whole.size(); ++size) {
            bool isComplete = false;
            errorOf([&] { isComplete = readLog(whole.left(size)).summary.completeness.isComplete(); });
            QVERIFY2(!isComplete, whole.left(size).constData());
        }
    }

    void layoutDoesNotMatter()
    {
        QCOMPARE(energiesIn(QByteArrayList{QJsonDocument::fromJson(firstDay()).toJson().replace("\n", "\r\n")}),
                 u"7: 120000 J, 8: 114000 J, (no job): 6000 J");
        QCOMPARE(energiesIn(QByteArrayList{"// Monday\n```json\n" + secondDay(1230) + "\n```"}), u"8: 120000 J");
        const ReadLog odd = readLog("[{\"values\":[[20.5,\"1e+2\"],[0.5,\"100\"],[10.5,\"+Inf\"],[15,\"NaN\"]],"
                                    "\"metric\":{\"__name__\":\"DCGM_FI_DEV_POWER_USAGE\"}}]");
        QCOMPARE(odd.energies(), QList<double>{2000});
    }

    void tooMuchIsRefused()
    {
        const QByteArray start = "{\"data\":{\"resultType\":\"matrix\",\"result\":";
        HWS_CONTAINS(errorOf([&] { readLog(start + QByteArray(100'000, '[')); }), u"over 32 levels");
        HWS_CONTAINS(errorOf([&] { readLog(start + '"' + QByteArray(2'000'000, 'x')); }), u"bytes in one text");
    }

    void aLabelStaysText()
    {
        const QByteArray label = "<b>%1}]\\\"\\u00e9\\u001b\\\\";
        QCOMPARE(readLog(answerText(busyGpu("hpc_job=" + label, 0, 600))).run.label, printable(u"<b>%1}]\"é\x1b\\"_s));
    }

    void aHistoryReopensFromAWorkspace()
    {
        for (const bool includesRecordings : {false, true}) {
            const Scratch scratch;
            scratch.write(u"day1.json"_s, firstDay());
            scratch.write(u"day2.json"_s, secondDay(1230));
            Workspace workspace = workspaceFrom({scratch.path()}, {.log = LogOptions{.runLabel = u"hpc_job"_s}});
            workspace.removeRun(workspace.runs.front().id);
            saveWorkspace(workspace, scratch.path(u"saved"_s), includesRecordings);
            const Workspace reopened = openWorkspace(scratch.path(u"saved"_s)).workspace;
            QCOMPARE(energiesOf(reopened), u"8: 240000 J, (no job): 6000 J");
            QCOMPARE(reopened.sources().front().log.runLabel, u"hpc_job");
        }
    }

    void theLedgerReadsAPipe()
    {
        const Finished done =
            runInShell(u"cat ../prometheus/two_jobs.json | \"$0\" \"$@\""_s, reportProgram(),
                       {u"--ledger"_s, u"--run-label"_s, u"Hostname"_s, u"--format"_s, u"json"_s, u"-"_s});
        QCOMPARE(done.json().value(u"runs")[0][u"label"].toString(), u"n1");
        QCOMPARE(done.json().value(u"runs")[0][u"energy_j"].toDouble(), 30'000.0);
    }
};

HWS_TEST_SUITE(PrometheusTest)
#include "prometheus_test.moc"

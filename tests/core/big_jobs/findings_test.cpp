#include "core/analysis/findings/run_findings.h"
#include "core/sheets/finding_boxes.h"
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

class FindingsTest : public QObject
{
    Q_OBJECT

    /// Four GPUs a rank and two ranks a host, with 1% of noise.
    static std::vector<Finding> inJob(int ranks, const std::function<double(int rank, int gpu)>& gain,
                                      unsigned seed = 1)
    {
        std::mt19937 random(seed);
        Run run{.label = u"job"_s};
        for (int rank = 0; rank < ranks; ++rank) {
            for (int gpu = 0; gpu < 4; ++gpu) {
                const double watts = 300 * gain(rank, gpu) * std::uniform_real_distribution(0.99, 1.01)(random);
                run.samplers.push_back(gpuDrawing(rank, gpu, Values(20, watts)));
                run.samplers.back().host = u"n%1"_s.arg(rank / 2);
            }
        }
        return findInRun(workspaceOfRuns({run}).runs.front()).findings;
    }

    static std::vector<Finding> amongDevices(const Values& watts)
    {
        Run run;
        for (const double level : watts)
            run.samplers.push_back(gpuDrawing({}, int(run.samplers.size()), {level, level}));
        return findInRun(workspaceOfRuns({run}).runs.front()).findings;
    }

private slots:
    void aHealthyJobHasNone()
    {
        for (unsigned seed = 0; seed < 20; ++seed)
            QVERIFY(inJob(2 + int(seed), [](int, int) { return 1.0; }, seed).empty());
    }

    void oneCulpritIsOneFinding()
    {
        const auto findings = inJob(16, [](int rank, int gpu) { return rank == 5 && gpu == 0 ? 1.35 : 1.0; });
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings[0].kind, Finding::Kind::Outlier);
        QCOMPARE(findings[0].devices, (std::vector<DeviceKey>{{5, u"gpu_nvidia_device_0"_s}}));
        QCOMPARE(findings[0].quantities, (QStringList{u"energy"_s, u"mean_power"_s}));
        QCOMPARE(findings[0].metric, u"power.power_usage");
        QVERIFY(std::abs(*findings[0].changePercent - 35) < 2);
    }

    void needsFivePeersAndFivePercent()
    {
        QVERIFY(amongDevices({100, 100, 100, 200}).empty());
        QVERIFY(amongDevices({100, 100, 100, 100, 104.9}).empty());
        QCOMPARE(amongDevices({100, 100, 100, 100, 105}).size(), 1U);
        QVERIFY(amongDevices({80, 90, 100, 110, 130}).empty());
    }

    void outliersOnOneHostAreACluster()
    {
        const auto findings =
            inJob(16, [](int rank, int gpu) { return rank / 2 == 3 && gpu == 1 ? 1.2 + rank % 2 * 0.2 : 1.0; });
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings[0].kind, Finding::Kind::Cluster);
        QCOMPARE(findings[0].where, (CategoryValues{{u"host"_s, u"n3"_s}}));
    }

    void unrelatedOutliersStayApart()
    {
        const auto findings =
            inJob(16, [](int rank, int gpu) { return gpu == 0 && (rank == 1 || rank == 9) ? 1.3 : 1.0; });
        QCOMPARE(findings.size(), 2U);
        QCOMPARE(findings[1].kind, Finding::Kind::Outlier);
    }

    void twoPopulationsAreOneFindingAndHideNoOutlier()
    {
        const auto findings = inJob(16, [](int rank, int gpu) {
            if (rank == 2 && gpu == 2)
                return 0.8;
            return rank < 9 ? 1.0 : 1.5;
        });
        QCOMPARE(findings.size(), 2U);
        QCOMPARE(findings[0].devices.size(), 28U);
        QCOMPARE(findings[1].devices, (std::vector<DeviceKey>{{2, u"gpu_nvidia_device_2"_s}}));
    }

    void choosesTheNumberOfClusters()
    {
        QCOMPARE(inJob(12, [](int rank, int) { return 1 + 0.3 * (rank % 3); }).size(), 2U);
        QVERIFY(inJob(30, [](int rank, int) { return 1 + 0.01 * rank; }).empty());
    }

    void tellsThrottlingFromIdleTime()
    {
        Sampler gpu = gpuDrawing({}, 0, Values(8, 100));
        gpu.series.push_back(
            {u"clock"_s, u"clock_frequency"_s, u"MHz"_s, {}, {210, 210, 1400, 1400, 1050, 1050, 1400, 210}});
        gpu.series.push_back({.group = u"clock"_s,
                              .metric = u"throttle_reason"_s,
                              .kind = Series::Kind::State,
                              .values = {0, 0, 1, 1, 2, 2, 1, 0},
                              .states = {{}, {}, {}},
                              .masks = {0x1, 0x2, 0x1004}});
        const Workspace workspace = workspaceOfRuns({{.samplers = {declared(gpu)}}});
        const auto findings = findInRun(workspace.runs.front()).findings;
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings[0].time, (Range{4, 6}));
        QCOMPARE(findings[0].changePercent, -25.0);
        QVERIFY2(findings[0].reason.contains(u"power cap") && findings[0].reason.contains(u"0x1000"),
                 qPrintable(findings[0].reason));

        Sheet sheet;
        addFindingsBox(sheet, workspace.runs.front(), {});
        const Link link = std::get<Sentences>(sheet.at(0).content).sentences.at(0).link;
        QCOMPARE(link.metric, u"clock.clock_frequency");
        QCOMPARE(link.zoom, (Range{3, 7}));
    }

    void findsTheThrottledGpuOfARecording()
    {
        const QString file = dataPath(u"hws/nvidia2_cpu.yaml"_s);
        const QJsonArray findings =
            callReport({u"--analyze"_s, u"--format=json"_s, file}).json()[u"findings"].toArray();
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findings[0][u"kind"].toString(), u"throttling");
        QCOMPARE(findings[0][u"device"].toString(), workspaceFrom({file}).runs[0].run->samplers[2].device.name);
        for (const QString& format : {u"text"_s, u"csv"_s, u"markdown"_s})
            QVERIFY(callReport({u"--analyze"_s, u"--format"_s, format, file}).output.contains("was throttled"));
    }

    void amdIsNotCalledUnthrottled()
    {
        const Findings found = findInRun(workspaceFrom({dataPath(u"hws/amd2.yaml"_s)}).runs.front());
        QVERIFY(found.findings.empty());
        QVERIFY(found.notes.join(u' ').contains(u"not recorded"));
    }
};

HWS_TEST_SUITE(FindingsTest)
#include "findings_test.moc"

#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hws::test {
namespace {

QStringList stringsOf(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

void compareSampler(const Sampler& sampler, const SamplerSummary& figures, const QJsonObject& expected)
{
    QCOMPARE(sampler.device.rank.value_or(-1), expected[u"rank"].toInt(-1));
    QCOMPARE(sampler.device.name, expected[u"device"].toString());
    QCOMPARE(std::ssize(sampler.times), expected[u"samples"].toInt());
    HWS_COMPARE_NEAR(figures.duration, expected[u"duration_s"].toDouble(), 1e-6);
    HWS_COMPARE_NEAR(figures.energy.value_or(-1), expected[u"energy_j"].toDouble(-1), 1e-5);
    QCOMPARE(figures.peakPower().value_or(-1), expected[u"peak_power_w"].toDouble(-1));

    // Intel's masks are bare numbers in the file, and states here.
    QStringList numeric;
    for (const Series& series : sampler.series) {
        if (series.kind == Series::Kind::Number || !series.masks.empty())
            numeric.append(series.name());
    }
    QStringList expectedNumeric =
        stringsOf(expected[u"plottable_names"]) + stringsOf(expected[u"quoted_number_series"]);
    numeric.sort();
    expectedNumeric.sort();
    QCOMPARE(numeric, expectedNumeric);
    for (const QString& name : expected[u"lists_of_other_length"].toObject().keys())
        QVERIFY2(factNamed(sampler.facts, name.section(u'.', 1)), qPrintable(name));

    const QStringList names = stringsOf(expected[u"event_names"]);
    QCOMPARE(std::ssize(sampler.events), names.size());
    for (qsizetype index = 0; index < names.size(); ++index) {
        QCOMPARE(sampler.events[index].name, names[index]);
        QCOMPARE(sampler.events[index].time, expected[u"event_times_s"][index].toDouble());
    }
}

} // namespace

class HwsSamplesTest : public QObject
{
    Q_OBJECT

private slots:
    void matchesExpected_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QJsonObject>("expected");
        for (const QString& folder : {dataPath(u"hws"_s), externalSamplePath(u"hws"_s)}) {
            if (!QDir(folder).exists())
                continue;
            const QJsonObject all = QJsonDocument::fromJson(fileContents(folder + u"/expected.json"_s)).object();
            for (const QString& name : all.keys()) {
                const QString path = folder + u'/' + name;
                QTest::newRow(qPrintable(path)) << path << all[name].toObject();
            }
        }
    }

    void matchesExpected()
    {
        QFETCH(QString, path);
        QFETCH(QJsonObject, expected);
        QJsonArray samplers = expected[u"samplers"].toArray();
        bool isCut = false;
        bool warnsOfCut = false;
        for (const Run& run : runsOf(fileContents(path))) {
            const RunSummary summary = summarise(run);
            warnsOfCut |= std::ranges::any_of(run.warnings, &Warning::losesData);
            QCOMPARE(std::ssize(run.ranksWithoutSampler), expected[u"ranks_without_sampler"].toArray().size());
            for (size_t index = 0; index < run.samplers.size(); ++index) {
                QVERIFY(!samplers.isEmpty());
                const QJsonObject sampler = samplers.takeAt(0).toObject();
                isCut |= sampler[u"cut_short"].toBool();
                compareSampler(run.samplers[index], summary.samplers[index], sampler);
            }
        }
        QVERIFY(samplers.isEmpty());
        QCOMPARE(warnsOfCut, isCut);
    }

    void healthyFilesHaveNoWarning()
    {
        for (const char* name :
             {"nvidia2_cpu", "amd2", "mpi_4_ranks", "plssvm_tracking", "concatenated", "single_sample",
              "event_names_broken_yaml", "appended_runs", "cpu_measured_no_turbostat"}) {
            for (const OpenRun& open : workspaceOfData({u"hws/%1.yaml"_s.arg(QLatin1StringView(name))}).runs)
                QCOMPARE(warningKinds(open.summary->warnings), QStringList());
        }
    }

    void misalignedListsAreNamed()
    {
        const Workspace workspace = workspaceOfData({u"hws/intel_two_tiles.yaml"_s});
        const std::vector<Warning>& warnings = workspace.runs[0].run->warnings;
        QCOMPARE(warningKinds(warnings), QStringList(6, u"misaligned"_s));
        HWS_CONTAINS(warnings[0].message, u"clock.clock_frequency of gpu_intel_device_3029 has 279 values for 140");
    }

    void aCutAndARerunAreTwoRuns()
    {
        const Workspace workspace = workspaceOfData({u"hws/truncated_then_appended.yaml"_s});
        QCOMPARE(workspace.runs.size(), 2U);
        QCOMPARE(workspace.runs[1].label, u"truncated_then_appended #2");
        QCOMPARE(warningKinds(workspace.runs[0].run->warnings), {u"truncated"_s});
        QCOMPARE(workspace.runs[0].run->warnings[0].line, 319);
        QCOMPARE(workspace.runs[1].run->samplers[0].line, 321);
        QVERIFY(workspace.runs[1].run->warnings.empty());
    }

    void unitsStatesAndPauses()
    {
        const Workspace workspace = workspaceOfData({u"hws/nvidia2_cpu.yaml"_s, u"hws/intel.yaml"_s});
        const Sampler& gpu = workspace.runs[0].run->samplers[1];
        QCOMPARE(gpu.findSeries(u"memory", u"memory_used")->unit, u"GiB");
        QCOMPARE(gpu.findSeries(u"memory", u"memory_used")->values[0], 857735168.0 / (1 << 30));
        QCOMPARE(gpu.findSeries(u"general", u"compute_utilization")->unit, u"%");
        QCOMPARE(gpu.findSeries(u"clock", u"throttle_reason")->states.first(), u"idle");
        QCOMPARE(gpu.findSeries(u"clock", u"throttle_reason_string")->states.first(), u"GpuIdle");
        QCOMPARE(gpu.resumptions.size(), 1U);
        QVERIFY(gpu.times[gpu.resumptions[0]] - gpu.times[gpu.resumptions[0] - 1] > 1.4);
        QCOMPARE(workspace.runs[1].run->samplers[0].findSeries(u"memory", u"ddr_memory_used")->unit, u"GiB");
    }
};

HWS_TEST_SUITE(HwsSamplesTest)

} // namespace hws::test

#include "hws_samples_test.moc"

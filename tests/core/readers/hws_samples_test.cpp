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
    const QStringList ofOtherLength = expected[u"lists_of_other_length"].toObject().keys();
    QStringList numeric;
    QStringList byTile;
    for (const Series& series : sampler.series) {
        if (const QString stem = series.name().section(u"_tile"_s, 0, 0); ofOtherLength.contains(stem))
            byTile.append(stem);
        else if (series.kind == Series::Kind::Number || !series.masks.empty())
            numeric.append(series.name());
    }
    QStringList expectedNumeric =
        stringsOf(expected[u"plottable_names"]) + stringsOf(expected[u"quoted_number_series"]);
    numeric.sort();
    expectedNumeric.sort();
    QCOMPARE(numeric, expectedNumeric);
    for (const QString& name : ofOtherLength)
        QVERIFY2(byTile.contains(name) || factNamed(sampler.facts, name.section(u'.', 1)), qPrintable(name));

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
            if (!QDir(folder).exists()) {
                QTest::newRow("external") << QString() << QJsonObject();
                continue;
            }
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
        if (path.isEmpty())
            QSKIP("The sample collection is not beside the checkout");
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
        QCOMPARE(warningKinds(warnings), {u"misaligned"_s});
        HWS_CONTAINS(warnings[0].message, u"psu_temperature of gpu_intel_device_3029 has 170 values for 140");
    }

    void eachTileOfAnIntelGpuIsASeries()
    {
        const QByteArray lists = "clock:\n  clock_frequency:\n    unit: MHz\n    values: [310, 1600, 800, 1500, 700]\n"
                                 "  throttle_reason:\n    unit: bitmask\n    values: [0, 1, 8, 0, 0]\n"
                                 "memory:\n  hbm_memory_used:\n    unit: GiB\n    values: [1, 2, 3, 4, 5, 6]\n";
        const Run run = runsOf(SamplerText{.device = "gpu_intel_device_3029", .more = lists}.document()).front();
        const auto valuesOf = [&](QStringView group, QStringView metric) {
            const Series& series = *run.samplers.front().findSeries(group, metric);
            QStringList texts;
            for (const double value : series.values) {
                if (std::isnan(value))
                    texts << u"-"_s;
                else
                    texts << (series.isState() ? series.states[qsizetype(value)] : exactNumber(value));
            }
            return texts.join(u'/');
        };
        QCOMPARE(warningKinds(run.warnings), QStringList());
        QCOMPARE(valuesOf(u"clock", u"clock_frequency_tile0"), u"-/1600/1500");
        QCOMPARE(valuesOf(u"clock", u"clock_frequency_tile1"), u"310/800/700");
        QCOMPARE(valuesOf(u"clock", u"clock_frequency"), u"-/1200/1100");
        QCOMPARE(valuesOf(u"clock", u"throttle_reason_tile1"), u"none/thermal/none");
        QCOMPARE(valuesOf(u"clock", u"throttle_reason"), u"-/average power + thermal/none");
        QCOMPARE(valuesOf(u"memory", u"hbm_memory_used_tile0"), u"1/3/5");
        QCOMPARE(warningKinds(runsOf(SamplerText{.more = lists}.document()).front().warnings),
                 QStringList(3, u"misaligned"_s));
    }

    void plssvmDevicesOfOneNameAreEachRead()
    {
        const QByteArray twins = fileContents(dataPath(u"hws/plssvm_twins.yaml"_s));
        for (const QByteArray& text :
             {twins, QByteArray(twins).replace("\n", "\r\n"), twins.trimmed(), QByteArray(twins).replace(" \n", "\n"),
              QByteArray(twins + "timing:\n  total: [1ms, 2ms]\n")}) {
            const Run run = runsOf(text).front();
            QCOMPARE(warningKinds(run.warnings), QStringList());
            QCOMPARE(run.samplers.back().device.label(), u"gpu_intel_device_3034 #2");
            HWS_COMPARE_NEAR(summarise(run).energy, 70, 1e-9);
        }
        QCOMPARE(runsOf(twins + twins).size(), 2);
        QVERIFY(!summarise(runsOf(twins.first(twins.indexOf("    , "))).front()).completeness.isComplete());
    }

    void longOutputOfTheProgramIsOneWarning()
    {
        for (const QByteArray& recording :
             {SamplerText().document(), SamplerText().body(), SamplerText().onRank(0).mid(4)}) {
            const Run run = runsOf(QByteArray("iteration: 12\n").repeated(5000) + recording).front();
            QCOMPARE(warningKinds(run.warnings), {u"ignored"_s});
            QCOMPARE(summarise(run).energy, 200);
            QVERIFY(run.samplers.front().line > 5000);
        }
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

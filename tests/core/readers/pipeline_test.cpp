#include "core/workspace/sides.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hws::test {

class PipelineTest : public QObject
{
    Q_OBJECT

private slots:
    void matchesExpected()
    {
        const QString path = externalSamplePath(u"pipeline/expected.json"_s);
        if (!QFileInfo::exists(path))
            QSKIP("The sample collection is not there");
        const QJsonObject files = QJsonDocument::fromJson(fileContents(path))[u"files"].toObject();
        for (const QString& name : files.keys()) {
            const RunSummary summary = summarise(runsOf(fileContents(externalSamplePath(u"pipeline/"_s + name)))[0]);
            const QJsonValue expected = files[name];
            QCOMPARE(warningKinds(summary.warnings).join(u' '),
                     name.startsWith(u"failed") ? u"unfinished"_s : QString());
            QCOMPARE(std::ssize(summary.phases), expected[u"stage_count"].toInt());
            HWS_COMPARE_NEAR(summary.duration,
                             expected[u"total_wall_time_s"].toDouble(expected[u"sum_of_stage_wall_s"].toDouble()),
                             1e-6);
            for (size_t index = 0; index < summary.phases.size(); ++index) {
                const Phase& stage = summary.phases[index];
                const QJsonValue wanted = expected[u"stages"][static_cast<qsizetype>(index)];
                QCOMPARE(stage.name, wanted[u"name"].toString());
                QCOMPARE(stage.status, wanted[u"status"].toString());
                QCOMPARE(stage.duration.value_or(-1), wanted[u"wall_time_s"].toDouble(-1));
                HWS_COMPARE_NEAR(stage.start, wanted[u"start_s"].toDouble(), 1e-6);
                HWS_COMPARE_NEAR(stage.cpuPercent().value_or(-1), wanted[u"cpu_percent"].toDouble(-1), 0.0051);
            }
        }
    }

    void aFailedStageIsNotTheFastest()
    {
        const Workspace workspace = workspaceOfData({u"pipeline/gpu-baseline.json"_s, u"pipeline/gpu-throughput.json"_s,
                                                     u"pipeline/failed-missing-fields.json"_s});
        const Comparison comparison(sidesOf(workspace).sides);
        QCOMPARE(comparison.phaseNames().join(u' '), u"fetch build_mesh texturing export segmentation");
        const std::vector<KeyDifference> differences = comparison.keyDifferences();
        QCOMPARE(differences.size(), 3U);
        QCOMPARE(differences[0].phase, u"build_mesh");
        HWS_COMPARE_NEAR(differences[0].spread.percent, 120, 1e-9);
        QCOMPARE(differences[2].phase, u"texturing");
        QCOMPARE(differences[2].spread.lowest, 1U);
        QVERIFY(!comparison.change(2, u"texturing"_s, Quantity::Time).percent);
    }

    void missingValuesAreNeverZero()
    {
        const Run run = runsOf("\xEF\xBB\xBF{\"stages\": [{\"wall_time_s\": \"2.5\", \"cpu_time_s\": \"1,5\", "
                               "\"gpu_delta_allocated_mb\": \"N/A\", \"peak_memory_mb\": null}]}")[0];
        QCOMPARE(run.stages[0].duration, 2.5);
        QVERIFY(!run.stages[0].cpuTime && !run.stages[0].gpuDeltaMb && !run.stages[0].peakMemoryMb);
        QCOMPARE(warningKinds(run.warnings), {u"not_a_number"_s});
    }

    void pythonsNanIsMissing()
    {
        const Run run =
            runsOf("{\"stages\": [{\"name\": \"NaN check\", \"wall_time_s\": NaN, \"cpu_time_s\": -Infinity}]}")[0];
        QCOMPARE(run.stages.at(0).name, u"NaN check");
        QVERIFY(!run.stages[0].duration && !run.stages[0].cpuTime);
    }

    void brokenJsonNamesItsPosition()
    {
        HWS_CONTAINS(errorOf([] { runsOf("{\n  \"stages\": [\n    {\"name\" 1}]}", u"p.json"_s); }),
                     u"p.json:3: broken JSON at column 13");
    }
};

HWS_TEST_SUITE(PipelineTest)

} // namespace hws::test

#include "pipeline_test.moc"

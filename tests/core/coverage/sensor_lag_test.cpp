#include "core/workspace/tracks/measurement.h"
#include "tests/core/coverage/job_folder.h"
#include "tests/support/recordings.h"

#include <QJsonDocument>

using namespace hws;
using namespace hws::test;

namespace {

double stepLoad(double time, int /*gpu*/)
{
    return time >= 10 && time < 16 ? 600 : 100;
}

SmiLog laggingLog(const QByteArray& name)
{
    return {.watts = meanOfPastSecond(stepLoad), .to = 30, .noise = 0, .name = name};
}

/// A row every 100 ms, with the GPU's name and only power.draw.
QByteArray asTheRecipeWritesIt(const QByteArray& recorded, const QString& gpu)
{
    constexpr qsizetype drawColumn = 5;
    QByteArray text = "timestamp, name, power.draw [W]\n";
    std::optional<int> due;
    for (const QByteArray& line : recorded.trimmed().split('\n').mid(1)) {
        const QByteArrayList cells = line.split(',');
        const int time =
            QTime::fromString(QString::fromLatin1(cells[0].right(12)), Qt::ISODateWithMs).msecsSinceStartOfDay();
        if (time < due.value_or(time))
            continue;
        due = due.value_or(time) + 100;
        text += cells[0] + ", " + gpu.toUtf8() + ',' + cells[drawColumn] + " W\n";
    }
    return text;
}

} // namespace

class SensorLagTest : public QObject
{
    Q_OBJECT

private slots:

    void theWindowFollowsFromTheName_data()
    {
        QTest::addColumn<double>("window");
        for (const char* name :
             {"NVIDIA H100 80GB HBM3", "NVIDIA GH200 480GB", "NVIDIA B200", "NVIDIA L40S", "NVIDIA L4", "NVIDIA A10G",
              "NVIDIA A40", "NVIDIA RTX A5000", "NVIDIA GeForce RTX 3090 Ti", "NVIDIA RTX 6000 Ada Generation",
              "NVIDIA GeForce RTX 5090", "NVIDIA RTX A1000"})
            QTest::newRow(name) << 1.0;
        for (const char* name : {"NVIDIA A100-SXM4-80GB", "A100-PCIE-40GB", "NVIDIA A30"})
            QTest::newRow(name) << 0.025;
        for (const char* name : {"Tesla T4", "Quadro RTX 4000", "GeForce RTX 2080 Ti", "Tesla K40m"})
            QTest::newRow(name) << 0.1;
        for (const char* name : {"Tesla V100-SXM2-32GB", "Tesla P100-PCIE-16GB", "GeForce GTX 1080 Ti"})
            QTest::newRow(name) << 0.01;
        QTest::newRow("NVIDIA Graphics Device") << -1.0;
    }

    void theWindowFollowsFromTheName()
    {
        QFETCH(const double, window);
        QCOMPARE(runsOf(laggingLog(QTest::currentDataTag()).text())[0].samplers[0].sensor.window.value_or(-1), window);
    }

    void theDriverAndTheReadingsOverruleTheName()
    {
        const auto windowOf = [](const QByteArray& text) { return runsOf(text)[0].samplers[0].sensor.window; };
        QCOMPARE(windowOf(SmiLog{.watts = stepLoad, .name = "NVIDIA GeForce RTX 4090"}.text()), 0.1);
        QCOMPARE(windowOf(laggingLog("NVIDIA A40, 530.30.02").text().replace("name,", "name, driver_version,")), 0.1);
        QCOMPARE(windowOf(laggingLog("NVIDIA H100").text().replace("power.draw", "power.draw.instant")), 0.025);
        QCOMPARE(windowOf(laggingLog({}).text().replace("power.draw", "power.draw.average")), 1.0);
    }

    void phasesAndRangesAreCorrectedAndStillAddUp()
    {
        const JobFolder job;
        const QString log = job.write(u"gpu.csv"_s, laggingLog("NVIDIA H100").text());
        job.write(u"ev.csv"_s, "10,load\n16,after\n18,rest\n");
        const QJsonValue run = job.summary(u"gpu.csv --events ev.csv"_s);
        HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 6000, 1e-6);
        double sum = 0;
        for (const auto& [name, joules] :
             {std::pair("(start)", 1000), {"load", 3600}, {"after", 200}, {"rest", 1200}}) {
            const QJsonValue phase = phaseNamed(run, QString::fromUtf8(name));
            HWS_COMPARE_NEAR(phase[u"energy_j"].toDouble(), joules, 1);
            QCOMPARE(phase[u"too_short"], QJsonValue(false));
            sum += phase[u"energy_j"].toDouble();
        }
        HWS_COMPARE_NEAR(sum, 6000, 1e-6);
        HWS_COMPARE_NEAR(phaseNamed(run, u"after"_s)[u"uncorrected_energy_j"].toDouble(), 500, 1);

        for (const auto& [range, joules] : {std::pair(":10", 1000), {"10:16", 3600}, {"16:18", 200}, {"16:", 1400}})
            HWS_COMPARE_NEAR(job.summary(u"gpu.csv --range "_s + QString::fromUtf8(range))[u"energy_j"].toDouble(),
                             joules, 1);
        HWS_COMPARE_NEAR(
            phaseNamed(job.summary(u"gpu.csv --events ev.csv --range 13:20"_s), u"after"_s)[u"energy_j"].toDouble(),
            200, 1);

        const Workspace workspace = workspaceFrom({log});
        const Catalog catalog = buildCatalog(workspace);
        const Meter meter = metersOf(workspace, catalog).at(0);
        HWS_COMPARE_NEAR(measure(workspace, catalog, meter, {16, 18}).joules, 200, 1);
        HWS_CONTAINS(measure(workspace, catalog, meter, {16, 17}).text(), u"too short to trust");
        for (int tenth = 0; tenth < 300; ++tenth)
            QVERIFY(measure(workspace, catalog, meter, {tenth / 10.0, (tenth + 1) / 10.0}).joules >= -1e-9);
    }

    void aSteadyLoadNeedsNoCorrectionAtItsEnds()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog{.to = 6, .noise = 0, .name = "NVIDIA H100"}.text());
        job.write(u"ev.csv"_s, "3,late\n");
        HWS_COMPARE_NEAR(phaseNamed(job.summary(u"gpu.csv --events ev.csv"_s), u"late"_s)[u"energy_j"].toDouble(), 600,
                         1e-6);
    }

    void anUnknownWindowCorrectsNothingAndDistrustsWhatItWouldMove()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, laggingLog({}).text());
        job.write(u"ev.csv"_s, "16,after\n19,rest\n");
        const QJsonValue run = job.summary(u"gpu.csv --events ev.csv"_s);
        QVERIFY(run[u"samplers"][0][u"sensor_window_s"].isNull());
        HWS_COMPARE_NEAR(phaseNamed(run, u"after"_s)[u"energy_j"].toDouble(), 600, 1);
        QVERIFY(phaseNamed(run, u"after"_s)[u"uncorrected_energy_j"].isUndefined());
        QCOMPARE(phaseNamed(run, u"after"_s)[u"too_short"], QJsonValue(true));
        QCOMPARE(phaseNamed(run, u"rest"_s)[u"too_short"], QJsonValue(false));
        QCOMPARE(job.gate(u"--baseline gpu.csv gpu.csv --range 16:19"_s), 1);
    }

    void aPhaseWithinTwoWindowsIsTooShortUnlessItsOccurrencesAdjoin()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog{.name = "NVIDIA H100"}.text());
        QByteArray events;
        for (int second = 0; second < 40; ++second)
            events += QByteArray::number(second) + (second % 4 == 0 ? ",k\n" : ",rest\n");
        for (int second = 40; second < 100; ++second)
            events += QByteArray::number(second) + ",step " + QByteArray::number(second) + '\n';
        const Workspace workspace =
            workspaceFrom({job.path(u"gpu.csv"_s)}, {.log = {.eventFiles = {{job.write(u"ev.csv"_s, events)}}}});
        QStringList tooShort;
        for (const Phase& phase : workspace.runs[0].summary->shownPhases)
            tooShort << phase.name + (phase.isTooShort ? u" yes"_s : u" no"_s);
        QCOMPARE(tooShort, (QStringList{u"k yes"_s, u"rest no"_s, u"step N no"_s}));
    }

    void iterationsInStepWithAShortWindowGetAWarning()
    {
        const JobFolder job;
        const auto warningsOf = [&](const QByteArray& name, double period) {
            QByteArray events;
            for (int iteration = 0; iteration < 50; ++iteration)
                events += QByteArray::number(iteration * period) + ",step\n";
            job.write(u"ev.csv"_s, events);
            job.write(u"gpu.csv"_s, SmiLog{.to = 10, .name = name}.text());
            return job.summary(u"gpu.csv --events ev.csv"_s)[u"warnings"][0][u"kind"].toString();
        };
        QCOMPARE(warningsOf("NVIDIA A100", 0.104), u"aliasing"_s);
        QCOMPARE(warningsOf("NVIDIA A100", 0.162), QString());
        QCOMPARE(warningsOf("NVIDIA H100", 0.104), QString());
    }

    void realCardsAreWithinSevenPercentOfAMeter()
    {
        const QString path = externalSamplePath(u"meter/expected.json"_s);
        if (!QFile::exists(path))
            QSKIP("The sample collection is not beside the checkout");
        const JobFolder job;
        const QJsonObject all = QJsonDocument::fromJson(fileContents(path)).object();
        QCOMPARE(all.size(), 2);
        for (const QString& file : all.keys()) {
            const QJsonValue expected = all[file];
            std::vector<std::pair<double, QByteArray>> events;
            for (const QJsonValue phase : expected[u"phases"].toArray())
                events.emplace_back(phase[u"from_unix_s"].toDouble(), phase[u"name"].toString().toUtf8());
            events.emplace_back(expected[u"end"].toDouble(), "end");
            job.write(u"ev.csv"_s, eventRows(events, 0));
            const QByteArray recorded = fileContents(externalSamplePath(u"meter/"_s + file));
            for (const QByteArray& log : {recorded, asTheRecipeWritesIt(recorded, expected[u"gpu"].toString())}) {
                job.write(u"gpu.csv"_s, log);
                const QJsonValue run = job.summary(u"gpu.csv --events ev.csv"_s);
                for (const QJsonValue phase : expected[u"phases"].toArray()) {
                    const double joules = expected[u"gain"].toDouble() * phase[u"meter_j"].toDouble();
                    const QJsonValue found = phaseNamed(run, phase[u"name"].toString());
                    HWS_COMPARE_NEAR(found[u"energy_j"].toDouble(), joules, 0.07 * joules);
                    QVERIFY(found[u"complete"].toBool() && !found[u"too_short"].toBool());
                }
            }
        }
        QCOMPARE(job.summary(externalSamplePath(u"meter/a100-square.smi.csv"_s))[u"warnings"][0][u"kind"].toString(),
                 u"aliasing"_s);
    }
};

HWS_TEST_SUITE(SensorLagTest)
#include "sensor_lag_test.moc"

#include "core/model/ledger.h"
#include "tests/core/coverage/job_folder.h"

#include <QJsonDocument>

#include <random>

using namespace hws;
using namespace hws::test;

namespace {

struct Load {
    double watts = 0;
    double percent = 0;
};

constexpr Load resting{70, 0};
constexpr Load spinning{130, 100};
constexpr Load working{600, 98};

QByteArray logOf(int gpus, const std::function<Load(double, int)>& load, double seconds = 100, bool hasPercent = true)
{
    SmiLog log{.watts = meanOfPastSecond([&](double time, int gpu) { return load(time, gpu).watts; }),
               .to = seconds,
               .step = 0.25,
               .gpus = gpus,
               .name = "NVIDIA H100 80GB HBM3"};
    if (hasPercent)
        log.utilisation = [&](double time, int gpu) { return load(time, gpu).percent; };
    return log.text();
}

/// It starts for 10 s and ends 5 s before its log. From 30 s, gpu0 rests for 10 of every 20 s while the others spin.
Load checkpointing(double time, int gpu)
{
    if (time < 10 || time >= 95)
        return resting;
    if (time >= 30 && time < 90 && std::fmod(time - 30, 20) < 10)
        return gpu == 0 ? resting : spinning;
    return working;
}

QByteArray healthyLog(unsigned seed)
{
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    // Steady, noisy, light, memory-bound, and with an evaluation at lower power.
    const std::array usual{Load{between(400, 690), 99}, Load{between(300, 600), 85}, Load{between(95, 160), 30},
                           Load{between(180, 320), 100}, Load{between(450, 690), 99}};
    const unsigned kind = seed % usual.size();
    const double evaluation = between(0.25, 0.6);
    const auto load = [&](double time, int) {
        Load now = time < 6 ? resting : usual.at(kind);
        if (time >= 6 && kind == 1)
            now = {now.watts * between(0.4, 1.15), between(40, 100)};
        if (time > 30 && time < 42 && kind == 4)
            now.watts = resting.watts + (now.watts - resting.watts) * (evaluation + 0.05);
        return now;
    };
    return logOf(1 + int(seed % 4), load, 60, seed % 3 > 0);
}

QJsonValue partNamed(const QJsonValue& run, const QString& name)
{
    for (const QJsonValue part : run[u"ledger"].toArray()) {
        if (part[u"part"] == name)
            return part;
    }
    return {};
}

double shareOf(const QJsonValue& run, const QString& name)
{
    return partNamed(run, name)[u"share_percent"].toDouble();
}

double joulesOfParts(const QJsonValue& run)
{
    double joules = 0;
    for (const QJsonValue part : run[u"ledger"].toArray())
        joules += part[u"energy_j"].toDouble();
    return joules;
}

class LedgerJob : public JobFolder
{
public:
    LedgerJob()
    {
        write(u"stalled.csv"_s, logOf(4, checkpointing));
        write(u"healthy.csv"_s, logOf(4, [](double, int) { return working; }, 60));
    }

    QJsonValue summaryOf(const QByteArray& log) const
    {
        write(u"log.csv"_s, log);
        return summary(u"log.csv"_s);
    }
    QString answer(const QString& arguments) const
    {
        return QString::fromUtf8(call(u"--ledger "_s + arguments).output);
    }
};

} // namespace

class LedgerTest : public QObject
{
    Q_OBJECT

private slots:
    void everyJouleIsInOnePart()
    {
        const QJsonValue run = LedgerJob().summary(u"stalled.csv --price 0.5"_s);
        constexpr double work = 55 * 4 * 600;
        constexpr double stalls = 30 * (3 * 130 + 70);
        constexpr double whole = work + stalls + 15 * 4 * 70;
        HWS_COMPARE_NEAR(joulesOfParts(run), run[u"energy_j"].toDouble(), 1e-6);
        HWS_COMPARE_NEAR(shareOf(run, u"work"_s), 100 * work / whole, 1);
        HWS_COMPARE_NEAR(shareOf(run, u"stall"_s), 100 * stalls / whole, 1);
        HWS_COMPARE_NEAR(shareOf(run, u"start_up"_s), 100 * 2800 / whole, 0.3);
        HWS_COMPARE_NEAR(shareOf(run, u"tail"_s), 100 * 1400 / whole, 0.3);
        HWS_COMPARE_NEAR(run[u"waste_percent"].toDouble(), 100 - shareOf(run, u"work"_s), 1e-9);
        const QJsonValue stall = partNamed(run, u"stall"_s);
        QCOMPARE(stall[u"count"], 3);
        QCOMPARE(stall[u"waits_for"], QJsonArray{u"gpu0"_s});
        HWS_COMPARE_NEAR(stall[u"device_hours"].toDouble(), 4 * 30.0 / 3600, 4 * 3.0 / 3600);
        HWS_COMPARE_NEAR(stall[u"cost"].toDouble(), 0.5 * stall[u"energy_j"].toDouble() / 3.6e6, 1e-12);
    }

    void powerAloneIsEvidenceWhereItShowsRestAndWork()
    {
        const LedgerJob job;
        const QJsonValue run = job.summaryOf(logOf(4, checkpointing, 100, false));
        QCOMPARE(partNamed(run, u"stall"_s)[u"count"], 3);
        HWS_COMPARE_NEAR(shareOf(run, u"stall"_s), 9.2, 1.5);

        const QJsonValue flat = job.summaryOf(logOf(2, [](double, int) { return working; }, 100, false));
        QVERIFY(flat[u"ledger"].isNull() && flat[u"waste_j"].isNull() && flat[u"waste_percent"].isNull());
        QVERIFY(job.answer(u"log.csv"_s).contains(u"no utilisation was recorded"));
        QCOMPARE(job.gate(u"log.csv stalled.csv"_s, u"waste=10"_s), 1);
    }

    void tooFewSamplesClaimNothing()
    {
        const LedgerJob job;
        QVERIFY(job.summaryOf(logOf(1, [](double, int) { return resting; }, 2))[u"ledger"].isNull());
        QVERIFY(job.answer(u"log.csv"_s).contains(u"at least ten readings"));
    }

    void theAnswerGivesEvidenceAndAdvice()
    {
        const LedgerJob job;
        const QString stalled = job.answer(u"stalled.csv"_s);
        QVERIFY2(stalled.contains(u"3 stalls, in which 3 GPUs spun, busy but at low power, while waiting for GPU 0"),
                 qPrintable(stalled));
        QVERIFY2(stalled.contains(u"comes every 20 s and lasts 10 s, with GPU 0 at rest"), qPrintable(stalled));
        const QString healthy = job.answer(u"healthy.csv"_s);
        QVERIFY(healthy.contains(u"No waste shows") && !healthy.contains(u"What to try"));
    }

    void findingsThatTheLedgerExplainsGo()
    {
        const LedgerJob job;
        const QJsonValue run = job.summaryOf(logOf(8, [](double, int gpu) { return gpu == 2 ? working : resting; }));
        QCOMPARE(partNamed(run, u"unused"_s)[u"count"], 7);
        QCOMPARE(job.call(u"--analyze --format json log.csv"_s).json()[u"findings"].toArray().size(), 0);
        job.summaryOf(logOf(8, checkpointing));
        QCOMPARE(job.call(u"--analyze --format json log.csv"_s).json()[u"findings"].toArray().size(), 0);
    }

    void aSlowGpuIsNamedAndUnrelatedJobsAreOnlyIdle()
    {
        const LedgerJob job;
        const QJsonValue slow = job.summaryOf(
            logOf(4, [](double time, int gpu) { return gpu != 3 && std::fmod(time, 20) >= 12 ? spinning : working; }));
        QCOMPARE(partNamed(slow, u"imbalance"_s)[u"waits_for"], QJsonArray{u"gpu3"_s});
        job.summaryOf(logOf(2, [](double time, int gpu) { return (gpu == 0) == (time < 50) ? working : resting; }));
        const QString answer = job.answer(u"log.csv"_s);
        QVERIFY(answer.contains(u"Idle beside others") && !answer.contains(u"imbalance", Qt::CaseInsensitive));
    }

    void gpusThatTakeTurnsHaveNoCulprit()
    {
        const QJsonValue run = LedgerJob().summaryOf(
            logOf(4, [](double time, int gpu) { return int(time / 5) % 4 == gpu ? working : spinning; }));
        QVERIFY(shareOf(run, u"imbalance"_s) > 20);
        QCOMPARE(partNamed(run, u"imbalance"_s)[u"waits_for"], QJsonArray());
    }

    void lighterWorkIsNoWaste()
    {
        const LedgerJob job;
        const auto memoryBoundAtFirst = [](double time, int) { return Load{time < 50 ? 300.0 : 650.0}; };
        QVERIFY(job.summaryOf(logOf(1, memoryBoundAtFirst, 100, false))[u"ledger"].isNull());
        const auto light = [](double time, int) { return Load{95, std::fmod(time, 11) < 7 ? 5.0 : 12.0}; };
        QCOMPARE(job.summaryOf(logOf(1, light))[u"waste_j"], 0);
        const auto unlucky = [](double time, int) { return int(time / 30) % 5 == 2 ? 0 : 98; };
        const SmiLog slow{.watts = steady(375), .to = 3000, .step = 30, .utilisation = unlucky};
        QCOMPARE(job.summaryOf(slow.text())[u"waste_j"], 0);
    }

    void theStartOfARangeIsNoStartUp()
    {
        const QString answer = LedgerJob().answer(u"stalled.csv --range 31:45"_s);
        QVERIFY2(answer.contains(u"before the first work in the range") && !answer.contains(u"loading"),
                 qPrintable(answer));
    }

    void theLoadOfAProcessorIsNoEvidenceOfAGpu()
    {
        QByteArray table = "time,gpu_power_w,cpu_util [%]\n";
        for (int second = 0; second < 60; ++second)
            table += QByteArray::number(second) + ",25" + QByteArray::number(second % 7) + ",3\n";
        QVERIFY(LedgerJob().summaryOf(table)[u"ledger"].isNull());
    }

    void aMeterAroundTheGpusIsNotJudged()
    {
        const LedgerJob job;
        job.write(u"node.csv"_s, meterTable("node_power_w", 3000));
        const QJsonValue run = job.summary(u"--join stalled.csv node.csv"_s);
        HWS_COMPARE_NEAR(joulesOfParts(run), run[u"energy_j"].toDouble(), 1e-6);
        HWS_COMPARE_NEAR(run[u"waste_j"].toDouble(), job.summary(u"stalled.csv"_s)[u"waste_j"].toDouble(), 1);
        HWS_COMPARE_NEAR(shareOf(run, u"other"_s), 50, 1);
    }

    void eachPhaseHasItsShareOfWaste()
    {
        const LedgerJob job;
        job.write(u"events.csv"_s, eventRows({{10, "warm"}, {30, "train"}, {90, "end"}}));
        const QJsonValue run = job.summary(u"stalled.csv --events events.csv"_s);
        HWS_COMPARE_NEAR(phaseNamed(run, u"warm"_s)[u"waste_percent"].toDouble(-1), 0, 1);
        HWS_COMPARE_NEAR(phaseNamed(run, u"train"_s)[u"waste_percent"].toDouble(), 16, 2);
    }

    void anIncompleteRunHasAnIncompleteLedger()
    {
        const LedgerJob job;
        job.write(u"events.csv"_s, eventRows({{10, "train"}, {150, "end"}}));
        QVERIFY(job.answer(u"stalled.csv --events events.csv"_s).contains(u"Where the energy went (incomplete)"));
        const QJsonObject fleet = job.call(u"--ledger --format json stalled.csv --events events.csv"_s).json();
        QCOMPARE(fleet[u"total"][u"complete"], false);
    }

    void aComparisonNamesThePartsAndGatesOnPoints()
    {
        const LedgerJob job;
        const QString runs = u"healthy.csv stalled.csv"_s;
        QCOMPARE(job.gate(runs, u"waste=10"_s), 3);
        QCOMPARE(job.gate(runs, u"waste=13"_s), 0);
        QVERIFY(!job.call(u"--compare --format csv "_s + runs).output.contains("waste"));
        QVERIFY(job.call(u"--compare --format csv --quantity waste "_s + runs).output.contains(",waste,0,"));
        const QString text = QString::fromUtf8(job.call(u"--compare "_s + runs).output);
        QVERIFY2(text.contains(u"Where the energy changed: stalls +1"), qPrintable(text));
    }

    void theTrendFindsAStepInTheWaste()
    {
        const LedgerJob job;
        for (int day = 10; day < 22; ++day)
            QVERIFY(QFile::copy(job.path(day < 16 ? u"healthy.csv"_s : u"stalled.csv"_s),
                                job.path(u"night-2026-05-%1.csv"_s.arg(day))));
        QVERIFY(job.call(u"--trend night-*"_s).output.contains(" points waste since night-2026-05-16"));
        QVERIFY(!job.call(u"--trend --format csv night-*"_s).output.contains("waste"));
        const QJsonArray steps =
            job.call(u"--trend --format json --quantity waste night-*"_s).json()[u"steps"].toArray();
        const auto waste =
            std::ranges::find_if(steps, [](const QJsonValue& step) { return step[u"quantity"] == u"waste"_s; });
        QVERIFY(waste != steps.end());
        HWS_COMPARE_NEAR(QJsonValue(*waste)[u"change_percent"].toDouble(), 12, 1);
    }

    void manyRunsComeInOrderOfTheirWasteWithTheirSum()
    {
        const LedgerJob job;
        job.write(u"meter.csv"_s, meterTable("power_w", 100));
        const QJsonObject fleet = job.call(u"--ledger --format json meter.csv healthy.csv stalled.csv"_s).json();
        QStringList labels;
        double joules = 0;
        for (const QJsonValue run : fleet[u"runs"].toArray()) {
            labels << run[u"label"].toString();
            joules += run[u"energy_j"].toDouble();
        }
        QCOMPARE(labels, (QStringList{u"stalled"_s, u"healthy"_s, u"meter"_s}));
        HWS_COMPARE_NEAR(joulesOfParts(fleet[u"total"]), joules, 1e-6);
        QCOMPARE(fleet[u"total"][u"waste_j"], fleet[u"runs"][0][u"waste_j"]);
        QCOMPARE(fleet[u"runs"][0][u"ledger"], job.summary(u"stalled.csv"_s)[u"ledger"]);
    }

    void healthyLoadsHaveNoStall()
    {
        constexpr unsigned runs = 100;
        const LedgerJob job;
        for (unsigned seed = 0; seed < runs; ++seed)
            job.write(u"run%1.log"_s.arg(seed), healthyLog(seed));
        const QJsonArray judged = job.call(u"--ledger --format json run*.log"_s).json()[u"runs"].toArray();
        QCOMPARE(judged.size(), runs);
        const auto stalled =
            std::ranges::count_if(judged, [](const QJsonValue& run) { return partNamed(run, u"stall"_s).isObject(); });
        QVERIFY2(stalled <= 1, qPrintable(QString::number(stalled)));
    }

    void realRunsHaveTheirExpectedShares()
    {
        const QString folder = externalSamplePath(u"ledger"_s);
        if (!QFile::exists(folder))
            QSKIP("The sample collection is not beside the checkout");
        QFile file(folder + u"/expected.json"_s);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonObject expected = QJsonDocument::fromJson(file.readAll()).object();
        QVERIFY(!expected.isEmpty());
        for (const QString& name : expected.keys()) {
            const QJsonValue entry = expected[name];
            const QStringList arguments{u"--summary"_s, u"--format=json"_s, folder + u'/' + name};
            const QJsonValue run =
                callReport(arguments + entry[u"options"].toVariant().toStringList()).json()[u"runs"][0];
            for (const LedgerPart part : ledgerParts) {
                const QString key = ledgerPartKey(part);
                QVERIFY2(std::abs(shareOf(run, key) - entry[u"shares"][key].toDouble()) < 3,
                         qPrintable(name + u' ' + key));
            }
            if (entry[u"waits_for"].isArray())
                QCOMPARE(partNamed(run, u"stall"_s)[u"waits_for"], entry[u"waits_for"]);
        }
    }
};

HWS_TEST_SUITE(LedgerTest)
#include "ledger_test.moc"

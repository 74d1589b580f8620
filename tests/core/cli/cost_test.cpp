#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/run_factors.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/settings/table.h"
#include "tests/core/coverage/job_folder.h"

#include <QDateTime>

using namespace hws;
using namespace hws::test;

namespace {

/// Two hours: 1 kWh in `first`, and 2 kWh in `second`, each times `factor`.
QByteArray twoHours(double factor = 1, double start = noon)
{
    QByteArray text = "time,energy_j\n";
    for (int minute = 0; minute <= 120; ++minute) {
        const double joules = factor * 60'000 * (minute + std::max(0, minute - 60));
        text += QByteArray::number(qint64(start) + 60 * minute) + ',' + QByteArray::number(joules, 'f', 0) + '\n';
    }
    return text;
}

class CostedJob : public JobFolder
{
public:
    CostedJob()
    {
        write(u"a.csv"_s, twoHours());
        write(u"b.csv"_s, twoHours(1.2));
        write(u"ev.csv"_s, "0,first\n3600,second\n");
        write(u"grid.csv"_s, "time,intensity\n2026-06-01 11:00,900\n2026-06-01 12:00,100\n2026-06-01 13:00,400\n");
    }
};

QStringList quantitiesIn(const QJsonValue& rows)
{
    QStringList keys;
    for (const QJsonValue row : rows.toArray())
        keys << row[u"quantity"].toString();
    keys.removeDuplicates();
    return keys;
}

} // namespace

class CostTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunAndEachPhaseHaveACostAndCarbon()
    {
        const CostedJob job;
        const QString options = u"a.csv --events ev.csv --price 0.3:EUR --carbon 400 --pue 1.5"_s;
        const QJsonValue run = job.summary(options);
        HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 3 * 3.6e6, 1e-3);
        HWS_COMPARE_NEAR(run[u"cost"].toDouble(), 1.35, 1e-9);
        HWS_COMPARE_NEAR(run[u"carbon_g"].toDouble(), 1800, 1e-6);
        HWS_COMPARE_NEAR(phaseNamed(run, u"second"_s)[u"cost"].toDouble(), 0.9, 1e-9);
        QVERIFY(job.summary(u"a.csv --pue 1.5"_s)[u"cost"].isUndefined());

        const QString text = QString::fromUtf8(job.call(u"--summary "_s + options).output);
        for (const QString& part : {u"Cost: 1.35 EUR"_s, u"Carbon: 1.80 kg CO₂e"_s, u"7.20 MJ (2 kWh)"_s,
                                    u"times a PUE of 1.5, at 0.3 EUR and 400 g CO₂e for a kWh"_s})
            HWS_CONTAINS(text, part);
        const QByteArrayList csv = job.call(u"--summary --format csv "_s + options).output.split('\n');
        QVERIFY(csv.at(0).endsWith(",power_limit_w,cost,carbon_g"));
        HWS_COMPARE_NEAR(csv.at(1).split(',').last().toDouble(), 1800, 1e-6);
    }

    void anIntensityThatVariesIsWeighedByThePower_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QString>("options");
        QTest::newRow("seconds from the start") << QByteArray("time,g\n0,100\n3600,400\n7200,400\n") << QString();
        QTest::newRow("as a spreadsheet saves it")
            << QByteArray("Grid\r\nTime;CO2 [kg/kWh];Price\r\n2026-06-01T12:00Z;0,1;7\r\n2026-06-01T13:00Z;0,4;7\r\n"
                          "2026-06-01T14:00Z;0,9;7\r\n")
            << QString();
        QTest::newRow("newest first, among other columns")
            << QByteArray("Datetime (UTC),Zone,Carbon intensity gCO2eq/kWh,Low Carbon Percentage\n"
                          "2026-06-01 14:00:00,DE,9,1\n2026-06-01 13:00:00,DE,400,2\n2026-06-01 12:00:00,DE,100,3\n")
            << QString();
        QTest::newRow("local time")
            << QByteArray("time,gco2_kwh\n2026-06-01 14:00,100\n2026-06-01 15:00,400\n2026-06-01 16:00,900\n")
            << u"--time-zone own.csv=Europe/Berlin"_s;
    }

    void anIntensityThatVariesIsWeighedByThePower()
    {
        QFETCH(QByteArray, table);
        QFETCH(QString, options);
        const CostedJob job;
        job.write(u"own.csv"_s, table);
        const QJsonValue run = job.summary(u"a.csv --events ev.csv --carbon own.csv "_s + options);
        HWS_COMPARE_NEAR(run[u"carbon_g"].toDouble(), 900, 1e-6);
        HWS_COMPARE_NEAR(phaseNamed(run, u"first"_s)[u"carbon_g"].toDouble(), 100, 1e-6);
    }

    void aRangeTakesItsPartOfTheTable()
    {
        const CostedJob job;
        HWS_COMPARE_NEAR(job.summary(u"a.csv --carbon grid.csv --range 1800:5400"_s)[u"carbon_g"].toDouble(), 450,
                         1e-6);
    }

    void aTableThatCannotGiveTheIntensityIsRefused_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QByteArray>("cause");
        QTest::newRow("ends early") << QByteArray("time,g\n2026-06-01 12:00,1\n2026-06-01 13:00,1\n")
                                    << QByteArray("no carbon intensity for 2026-06-01T13:00:00Z");
        QTest::newRow("begins late") << QByteArray("time,g\n2026-06-01 12:30,1\n2026-06-01 15:00,1\n")
                                     << QByteArray("no carbon intensity for 2026-06-01T12:00:00Z");
        QTest::newRow("lacks a value")
            << QByteArray("time,g\n2026-06-01 11:00,1\n2026-06-01 12:00,1\n2026-06-01 13:00,\n2026-06-01 14:00,1\n")
            << QByteArray("no carbon intensity for 2026-06-01T13:00:00Z");
        QTest::newRow("two intensities") << QByteArray("time,co2_direct,co2_lca\n0,1,2\n9000,1,2\n")
                                         << QByteArray("could be in any of");
        QTest::newRow("two zones") << QByteArray("time,zone,co2\n0,DE,400\n0,FR,40\n9000,DE,400\n9000,FR,40\n")
                                   << QByteArray("several rows for one time");
        QTest::newRow("no table") << QByteArray("hello\n") << QByteArray("no table of carbon intensity");
    }

    void aTableThatCannotGiveTheIntensityIsRefused()
    {
        QFETCH(QByteArray, table);
        QFETCH(QByteArray, cause);
        const CostedJob job;
        job.write(u"own.csv"_s, table);
        const Finished refused = job.call(u"--summary a.csv --carbon own.csv"_s);
        QCOMPARE(refused.exitCode, 1);
        HWS_CONTAINS(refused.errors, cause);
    }

    void theyAreComparedAndLimitedOnlyWhereNamed()
    {
        const CostedJob job;
        const auto changesWith = [&folder = static_cast<const JobFolder&>(job)](const QString& options) {
            return quantitiesIn(folder.call(u"--compare a.csv b.csv --format json "_s + options).json()[u"changes"]);
        };
        QCOMPARE(changesWith(u"--work 5"_s).join(u' '), u"time energy"_s);
        QCOMPARE(changesWith(u"--work 5 --fail-above energy_per_work=50"_s).join(u' '),
                 u"time energy energy_per_work"_s);
        QCOMPARE(changesWith(u"--price 1 --carbon grid.csv"_s).join(u' '), u"time energy cost carbon"_s);
        QCOMPARE(job.gate(u"a.csv b.csv --price 1"_s, u"cost=19"_s), 3);
        QCOMPARE(job.gate(u"a.csv b.csv --price 1"_s, u"cost=21"_s), 0);
        QCOMPARE(job.gate(u"a.csv b.csv --events ev.csv --carbon grid.csv"_s, u"second:carbon=19"_s), 3);
        QCOMPARE(job.gate(u"a.csv b.csv --work 5"_s, u"energy_per_work=19"_s), 3);
        const Finished unpriced = job.call(u"--compare a.csv b.csv --fail-above cost=5"_s);
        QCOMPARE(unpriced.exitCode, 1);
        HWS_CONTAINS(unpriced.errors, "needs --price");
        HWS_CONTAINS(job.call(u"--compare a.csv b.csv --price 1"_s).output, "20.0% more energy, 20.0% dearer");
    }

    void aTrendFindsAStepThatOnlyTheGridMakes()
    {
        const JobFolder job;
        QByteArray grid = "time,g\n";
        for (int day = 0; day <= 12; ++day) {
            const double start = noon + day * 86'400;
            grid += QByteArray::number(qint64(start)) + (day < 6 ? ",100\n" : ",200\n");
            job.write(u"nights/%1.csv"_s.arg(day), twoHours(1 + 0.001 * (day % 2), start));
        }
        job.write(u"grid.csv"_s, grid);
        const QJsonObject trend = job.call(u"--trend nights --format json --carbon grid.csv --price 2"_s).json();
        QCOMPARE(quantitiesIn(trend[u"steps"]), {u"carbon"_s});
        HWS_COMPARE_NEAR(trend[u"steps"][0][u"change_percent"].toDouble(), 100, 0.5);
        HWS_COMPARE_NEAR(trend[u"runs"][0][u"cost"].toDouble(), 6, 1e-9);
    }

    void aWorkspaceKeepsTheZoneOfTheTable()
    {
        const CostedJob job;
        const QString grid = job.write(u"local.csv"_s, "time,g\n2026-06-01 14:00,100\n2026-06-01 16:00,100\n");
        OpenRequest request{.inputs = {job.path(u"a.csv"_s)},
                            .load = LoadOptions{.zonesOfFiles = {std::pair(grid, u"Europe/Berlin"_s)}}};
        request.settings.set(setting::carbon, {grid});
        saveWorkspace(openInputs(request).workspace, job.path(u"kept.hwsw"_s), false);
        HWS_COMPARE_NEAR(job.summary(u"kept.hwsw"_s)[u"carbon_g"].toDouble(), 300, 1e-6);
    }
};

HWS_TEST_SUITE(CostTest)
#include "cost_test.moc"

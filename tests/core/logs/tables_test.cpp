#include "tests/core/logs/log_text.h"

using namespace hws;
using namespace hws::test;

class TablesTest : public QObject
{
    Q_OBJECT

private slots:

    void aTableReadsAlikeAsPeopleSaveIt_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
        row("elapsed", "time_s,power_w\n0,100.5\n1,100.5\n2,100.5\n");
        row("unix milliseconds",
            "timestamp,Power (W)\n1773482400000,100.5\n1773482401000,100.5\n1773482402000,100.5\n");
        row("milliwatts", "Time [ms],Power [mW]\n0,100500\n1000,100500\n2000,100500\n");
        row("German spreadsheet", "Messung 3;\r\n;\r\nZeit;Leistung [W]\r\n14.03.2026 "
                                  "10:00:00;100,5\r\n;\r\n14.03.2026 10:00:01;100,5\r\n14.03.2026 10:00:02;100,5\r\n");
        row("date apart", "Date\tTime\tWatts\n2026-03-14\t23:59:59\t100.5\n2026-03-15\t00:00:00\t100.5\n2026-03-15\t00:"
                          "00:01\t100.5\n");
        row("past midnight", "time,power_w\n23:59:59,100.5\n00:00:00,100.5\n00:00:01,100.5\n");
        row("newest first",
            "time,power_w\n2026-03-14 10:00:02,100.5\n2026-03-14 10:00:01,100.5\n2026-03-14 10:00:00,100.5\n");
        row("quoted", "\"time\",\"power\"\n\"0\",\"100.5 W\"\n\"1\",\"100.5 W\"\n\"2\",\"100.5 W\"\n");
        row("a separator at the end",
            "time,power_w,volts\n10:00:00,100.5,230,\n10:00:01,100.5,230,\n10:00:02,100.5,230,\n");
        row("blanks", "# time  power_w\n0   100.5\n1   100.5\n2   100.5\n");
        row("counter", "time,energy_uj\n0,5000000\n1,105500000\n2,206000000\n");
        row("a row of units", "time,power\ns,kW\n0,0.1005\n1,0.1005\n2,0.1005\n");
    }

    void aTableReadsAlikeAsPeopleSaveIt()
    {
        QFETCH(const QByteArray, text);
        const ReadLog log = readLog(text);
        QCOMPARE(log.warnings(), QStringList());
        HWS_COMPARE_NEAR(log.summary.duration, 2, 1e-9);
        HWS_COMPARE_NEAR(log.summary.energy, 201, 1e-6);
    }

    void aLongTableHasADeviceForEachName()
    {
        const ReadLog log = readLog("time,host,watts\n0,a,100\n0,b,200\n1,a,100\n1,b,200\n2,a,100\n2,b,200\n");
        QCOMPARE(log.energies(), (QList<double>{200, 400}));
        QCOMPARE(log.run.samplers[1].host, u"b"_s);
        HWS_COMPARE_NEAR(log.summary.energy, 600, 1e-9);
    }

    void anIndexMayHaveDecimalsButMustBeThere()
    {
        const ReadLog log = readLog("time,gpu_id,watts\n0,0.0,10\n0,1.0,20\n1,0.0,10\n1,NaN,20\n2,0.0,10\n2,1.0,20\n");
        QCOMPARE(log.energies(), (QList<double>{20, 40}));
        QCOMPARE(log.warnings(), {u"skipped_rows"_s});
    }

    void aColumnThatIsNotEvidentIsChartedAndNamesItsOption()
    {
        const QByteArray text = "time,P\n0,100\n1,100\n2,100\n";
        const ReadLog log = readLog(text);
        QVERIFY(!log.summary.energy);
        QCOMPARE(log.run.samplers.at(0).series.size(), 1U);
        HWS_CONTAINS(log.summary.warnings.at(0).message, u"--power-column");
        HWS_COMPARE_NEAR(readLog(text, {.powerColumns = {u"P:mW"_s}}).summary.energy, 0.2, 1e-9);
    }

    void severalPowerColumnsHaveNoTotalUntilTheyAreNamed()
    {
        const QByteArray text = "time,a_w,b_w,total_w\n0,10,20,30\n1,10,20,30\n2,10,20,30\n";
        QCOMPARE(readLog(text).energies(), (QList<double>{20, 40, 60}));
        QVERIFY(!readLog(text).summary.energy);
        HWS_COMPARE_NEAR(readLog(text, {.powerColumns = {u"a_w"_s, u"b_w"_s}}).summary.energy, 60, 1e-9);
    }

    void aMisspeltColumnIsAnError()
    {
        HWS_CONTAINS(errorOf([] { loadLog({logPath(u"meter.csv"_s)}, {.log = {.powerColumns = {u"powr"_s}}}); }),
                     u"choose from time, power_w");
    }

    void rowsThatShareASecondAreSpreadOverIt()
    {
        const ReadLog log =
            readLog("time,power_w\n10:00:00,1\n10:00:00,1\n10:00:01,1\n10:00:01,1\n10:00:02,1\n10:00:02,1\n");
        QCOMPARE(log.run.samplers.at(0).times, (Values{0, 0.5, 1, 1.5, 2, 2.5}));
    }

    void aDateThatReadsTwoWaysLeavesTheWallClockUnknown()
    {
        const ReadLog open = readLog("time,power_w\n01/02/2026 10:00:00,5\n01/02/2026 10:00:01,5\n");
        QVERIFY(!open.run.samplers.at(0).originNs);
        HWS_COMPARE_NEAR(open.summary.energy, 5, 1e-9);
        const ReadLog settled = readLog("time,power_w\n01/02/2026 23:59:59,5\n02/02/2026 00:00:00,5\n");
        QCOMPARE(settled.run.samplers.at(0).originNs, 1'769'990'399'000'000'000);
    }

    void aHoleIsAGapWhoseEnergyIsBridged()
    {
        const ReadLog log = readLog("time,power_w\n0,10\n1,10\n2,10\n3,10\n60,10\n61,10\n62,10\n");
        QCOMPARE(log.run.samplers.at(0).resumptions, std::vector<size_t>{4});
        HWS_COMPARE_NEAR(log.summary.energy, 620, 1e-9);
    }

    void theEndOfSummerTimeIsAWarningUnlessTheZoneExplainsIt()
    {
        const QByteArray text = "time,power_w\n2026-10-25 02:59:58,10\n2026-10-25 02:59:59,10\n2026-10-25 "
                                "02:00:00,10\n2026-10-25 02:00:01,10\n";
        QCOMPARE(readLog(text).warnings(), {u"clock_jump"_s});
        HWS_COMPARE_NEAR(readLog(text).summary.energy, 30, 1e-9);
        const ReadLog zoned = readLog(text, {.timeZone = u"Europe/Berlin"_s});
        QCOMPARE(zoned.warnings(), QStringList());
        HWS_COMPARE_NEAR(zoned.summary.energy, 30, 1e-9);
    }

    void rowsThatAreLeftOutAreCounted()
    {
        const ReadLog log = readLog("time,power_w\n0,10\n1,10\nsensor busy\n2,10\n3,10,4\n4,10\n5,10\n");
        QCOMPARE(log.summary.warnings.at(0).line, 4);
        HWS_CONTAINS(log.summary.warnings.at(0).message, u"2 lines were left out");
        HWS_COMPARE_NEAR(log.summary.energy, 50, 1e-9);
    }

    void whatCannotBeReadNamesItsCause()
    {
        HWS_CONTAINS(errorOf([] { readLog("time;power_w\n0;1,234\n1;1,235\n"); }), u"decimals or thousands");
        HWS_CONTAINS(errorOf([] { readLog("timestamp, power.draw [W]\n"); }), u"no whole row");
        HWS_CONTAINS(errorOf([] { readLog("a,b\n1,2\n3,1\n"); }), u"--time-column");
        HWS_CONTAINS(errorOf([] { readLog("Dear all,\nthe cluster is down.\n"); }), u"the inputs are hws, nvidia-smi");
    }
};

HWS_TEST_SUITE(TablesTest)
#include "tables_test.moc"

#include "core/readers/rows/local_time.h"
#include "tests/core/logs/log_text.h"
#include "tests/core/logs/made_rows.h"
#include "tests/core/report_program.h"

using namespace hws;
using namespace hws::test;

namespace {

const char* const smiHeader = "timestamp, index, power.draw [W]\n";
const char* const lostGpu = "Unable to determine the device handle for GPU0000:3B:00.0: Unknown Error\n";

/// Two GPUs of 100 W each.
QByteArray smiRows(int first, int last, int step = 1, qint64 start = firstOfJune)
{
    return linesOf(first / step, last / step, [&](int round) -> QByteArray {
        return smiStamp(round * step, start) + ", 0, 100.00 W\n" + smiStamp(round * step, start) + ", 1, 100.00 W";
    });
}

/// Of each run; -1 for an incomplete one.
QList<double> completeEnergies(const QByteArray& text, const LogOptions& options = {})
{
    QList<double> joules;
    for (const Run& run : runsOf(text, u"log.csv"_s, options)) {
        const RunSummary summary = summarise(run);
        joules << (summary.completeness.isComplete() ? std::round(summary.energy.value_or(0)) : -1);
    }
    return joules;
}

} // namespace

class BrokenLogsTest : public QObject
{
    Q_OBJECT

private slots:

    void linesInPlaceOfRowsShowWhatIsMissing_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<double>("first");
        QTest::addColumn<double>("last");
        const auto row = [](const char* name, const QByteArray& text, double first, double last) {
            QTest::newRow(name) << text << first << last;
        };
        const QByteArray log = smiHeader + smiRows(0, 60);
        const auto stamped = [](const char* rest) {
            return linesOf(61, 100, [&](int second) -> QByteArray { return smiStamp(second) + rest; });
        };
        row("errors at the end", log + QByteArray(lostGpu).repeated(40), 0, 100);
        row("errors below the header", smiHeader + QByteArray(lostGpu).repeated(40) + smiRows(0, 60), -40, 60);
        row("errors above the header", QByteArray(lostGpu).repeated(40) + log, -40, 60);
        row("a header above each error", log + (QByteArray(smiHeader) + lostGpu).repeated(40), 0, 100);
        row("rows of errors", log + QByteArray("[Unknown Error], 0, [Unknown Error]\n").repeated(80), 0, 100);
        row("stamped errors", log + stamped(" read failed"), 0, 100);
        row("stamps alone", log + stamped(","), 0, 100);
        row("rows without an index", log + stamped(", 100.00 W"), 0, 100);
        row("a table", "time,power_w\n" + QByteArray("read timed out\n").repeated(400) + unixRows(0, 60, "5"), -400,
            60);
        row("a program's output", log + QByteArray("step 5, error 1.5e-3\nsaved\n").repeated(200), 0, 60);
        row("a traceback", log + "Traceback:\n  File \"a.py\"\nValueError: no\nsrun: error: task 0 failed\n", 0, 60);
        row("a footer", log + "mean, 0, 100\nleast, 0, 100\nmost, 0, 100\nsum, 0, 100\n", 0, 60);
        row("a preamble", QByteArray("rank 1 is up\nloading\nUnable to register cuFFT\n").repeated(20) + log, 0, 60);
    }

    void linesInPlaceOfRowsShowWhatIsMissing()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const double, first);
        QFETCH(const double, last);
        const ReadLog log = readLog(text);
        const Expectation& expected = log.run.samplers.at(0).expected;
        HWS_COMPARE_NEAR(expected.first.value_or(Expectation::End()).time, first, 1e-6);
        HWS_COMPARE_NEAR(expected.last.value_or(Expectation::End()).time, last, 1e-6);
        QCOMPARE(log.summary.completeness.isComplete(), last - first == 60);
    }

    void errorsShortenALogWithoutStamps()
    {
        const QByteArray rows = QByteArray("100.00 W\n").repeated(30);
        QCOMPARE(completeEnergies("power.draw [W]\n" + rows + QByteArray(lostGpu).repeated(40) + rows, {.interval = 1}),
                 QList<double>{-1});
    }

    void anAppendedRunIsASecondRun()
    {
        const QByteArray first = smiHeader + smiRows(0, 50);
        QCOMPARE(completeEnergies(first + smiHeader + smiRows(80, 100)), (QList<double>{10'000, 4000}));
        QCOMPARE(completeEnergies(first + first + first), (QList<double>{10'000, 10'000, 10'000}));
        QCOMPARE(runsOf(first + first, u"log.csv"_s).at(1).label, u"log #2"_s);
        QCOMPARE(completeEnergies(first + QByteArray(lostGpu).repeated(40) + first), (QList<double>{-1, 10'000}));
        QCOMPARE(completeEnergies(QByteArray("time,power_w\n0,10\n1,10\n2,10\n").repeated(2)), (QList<double>{20, 20}));
        QCOMPARE(completeEnergies("time,power_w\n" + unixRows(0, 10, "5") + "time,gpu_w\n" + unixRows(90, 100, "7")),
                 (QList<double>{50, 70}));
        for (const char* name : {"nvidia_dmon.log", "amd_smi.csv", "xpu_smi.csv", "energibridge.csv"})
            QCOMPARE(runsOf(logText(QString::fromUtf8(name)).repeated(2)).size(), 2U);
    }

    void aHeaderThatMerelyRepeatsBeginsNoRun()
    {
        QCOMPARE(completeEnergies(smiHeader + smiRows(0, 50) + smiHeader + smiRows(51, 100)), QList<double>{20'000});
        const QByteArray loop =
            linesOf(0, 9, [](int round) { return (smiHeader + smiRows(60 * round, 60 * round)).trimmed(); });
        QCOMPARE(completeEnergies(loop), QList<double>{108'000});
        const QByteArray withoutIndex = linesOf(0, 9, [](int round) -> QByteArray {
            return "timestamp, power.draw [W]\n" + smiStamp(60 * round) + ", 100.00 W\n" + smiStamp(60 * round + 0.01) +
                   ", 100.00 W";
        });
        QCOMPARE(completeEnergies(withoutIndex), QList<double>{108'000});
        const QByteArray header = "time,gpu_id,power_w\n";
        QCOMPARE(completeEnergies(header + unixRows(0, 10, "0,5") + header + unixRows(0, 10, "1,7")),
                 QList<double>{120});
        QCOMPARE(completeEnergies("time,watts\n23:59:57,5\n23:59:58,5\n23:59:59,5\ntime,watts\n00:00:00,5\n"),
                 QList<double>{15});
    }

    void aGpuWithoutAnIndexThatVanishesIsMissed()
    {
        for (const int rounds : {200, 900}) {
            const ReadLog log =
                readLog("timestamp, power.draw [W]\n" + linesOf(0, 4003, [&](int row) -> QByteArray {
                            if (row >= 4 * rounds && row % 4 == 1)
                                return {};
                            return smiStamp(std::floor(row / 4.0) / 10 + 0.002 * (row % 4)) + ", 260.00 W";
                        }));
            HWS_COMPARE_NEAR(log.summary.energy, 78'000 + 26 * rounds, 50);
            QVERIFY(!log.summary.completeness.isComplete());
        }
    }

    void aGpuThatIsPolledEverFasterStaysOne()
    {
        const auto rows = [](double start, double step, int count) {
            return linesOf(1, count,
                           [&](int row) -> QByteArray { return smiStamp(start + step * row) + ", 100.00 W"; });
        };
        QCOMPARE(
            completeEnergies("timestamp, power.draw [W]\n" + rows(-1, 1, 11) + rows(10, 0.1, 10) + rows(11, 0.01, 30)),
            QList<double>{1130});
    }

    void anHourIsSummerTimeOnlyWhereClocksChange()
    {
        constexpr qint64 dayOfChange = 1'774'742'400;
        QCOMPARE(completeEnergies(smiHeader + smiRows(0, 1000, 10) + smiRows(4610, 7200, 10)), QList<double>{-1});
        QCOMPARE(completeEnergies(smiHeader + smiRows(0, 6600, 600, dayOfChange) +
                                  smiRows(10'800, 18'000, 600, dayOfChange)),
                 QList<double>{200 * 14'400});
        QCOMPARE(completeEnergies(smiHeader + smiRows(40'000, 41'000, 10, dayOfChange) +
                                  smiRows(44'610, 45'000, 10, dayOfChange)),
                 QList<double>{-1});
    }

    void onlyRealZonesAreTaken()
    {
        for (const char* zone : {"Europe/Berlin", "UTC", "Etc/UTC", "UTC+02:00"})
            QVERIFY2(isTimeZone(QString::fromUtf8(zone)), zone);
        for (const char* zone : {"CEST", "PST", "Foo", "Foo/Bar", "GMT+2"})
            QVERIFY2(!isTimeZone(QString::fromUtf8(zone)), zone);
        const QString log = logPath(u"nvidia_smi.csv"_s);
        for (const QString& value : {u"CEST"_s, QString(log + u"=PST"_s)})
            QCOMPARE(callReport({u"--summary"_s, log, u"--time-zone"_s, value}).exitCode, 2);
    }

    void datesInAnotherLanguageNameTheRecipe()
    {
        const auto loop = [](const QByteArray& date) {
            return linesOf(0, 4, [&](int second) -> QByteArray {
                return QByteArray(date).replace('#', QByteArray::number(second)) +
                       "\ndevice,Average Graphics Package Power (W)\ncard0,500.0";
            });
        };
        HWS_CONTAINS(readLog(loop("Mo 1. Jun 12:00:0# CEST 2026")).summary.warnings.back().message, u"date -Ins");
        QCOMPARE(completeEnergies(loop("2026-06-01T12:00:0#,123456789+02:00")), QList<double>{2000});
    }

    void aModulesPowerCountsWhereTheGpusIsMissing()
    {
        const auto logOf = [](const QByteArray& names, const QByteArray& cells) {
            return readLog("timestamp, " + names + '\n' + smiStamp(0) + cells + smiStamp(1) + cells).summary;
        };
        for (const char* name : {"module.power.draw.instant [W]", "module.power.draw.average [W]"}) {
            HWS_COMPARE_NEAR(logOf(name, ", 500.00 W\n").energy, 500, 1e-9);
            HWS_CONTAINS(logOf(name, ", 500.00 W\n").energyScope, u"module");
        }
        const RunSummary both = logOf("module.power.draw.average [W], power.draw [W]", ", 500.00 W, 300.00 W\n");
        HWS_COMPARE_NEAR(both.energy, 300, 1e-9);
        QCOMPARE(both.energyScope, u"GPUs"_s);
    }

    void aHeaderInCapitalsKeepsMillijoules()
    {
        QCOMPARE(completeEnergies(
                     "DELTA,TIME,USED_MEMORY,GPU0_ENERGY (MJ)\n0,1772445600000,5,7000\n1000,1772445601000,5,9000\n"),
                 QList<double>{2});
    }

    void whatCannotEndWellIsRefused()
    {
        HWS_CONTAINS(errorOf([] { readLog(smiHeader + smiRows(0, 2) + QByteArray(12'000'000, '\n')); }),
                     u"take them out");
        HWS_CONTAINS(errorOf([] { readLog(QByteArray(12'000'000, '\n')); }), u"nothing but line ends");
        const QByteArray headers = linesOf(0, 2500, [](int round) -> QByteArray {
            return "timestamp, power.draw [W], c" + QByteArray::number(round) + '\n' + smiStamp(round) + ", 5.00 W, 3";
        });
        HWS_CONTAINS(errorOf([&] { readLog(headers); }), u"columns keep changing");
        // A frame that asks for a window of 2 GiB.
        HWS_CONTAINS(errorOf([] { readLog(QByteArray::fromHex("28b52ffd00a8190000610a0a")); }), u"--long=31");
    }
};

HWS_TEST_SUITE(BrokenLogsTest)
#include "broken_logs_test.moc"

#include "tests/core/logs/log_text.h"
#include "tests/core/report_program.h"

using namespace hws;
using namespace hws::test;

/// What the tools write on other hardware, in other versions and with other options.
class VendorsTest : public QObject
{
    Q_OBJECT

    static QString pathOf(const char* name) { return dataPath(u"vendors/"_s + QString::fromUtf8(name)); }
    static QByteArray textOf(const char* name) { return fileContents(pathOf(name)); }

    /// Ten seconds in which each GPU repeats its cells.
    static QByteArray amdLog(const QByteArray& columns, const QByteArrayList& gpus)
    {
        QByteArray text = "timestamp,gpu," + columns + '\n';
        for (int second = 0; second <= 10; ++second) {
            for (qsizetype gpu = 0; gpu < gpus.size(); ++gpu)
                text +=
                    QByteArray::number(1772445600 + second) + ',' + QByteArray::number(gpu) + ',' + gpus[gpu] + '\n';
        }
        return text;
    }

    static ReadLog jobWith(const QByteArray& meta, const char* data)
    {
        const Scratch scratch;
        scratch.write(u"meta.json"_s, R"({"jobId": 1, "cluster": "c", "duration": 240, )" + meta + '}');
        return loadLog({scratch.write(u"data.json"_s, textOf(data))});
    }

private slots:
    void eachIsCompleteAndNeedsNoWarning_data()
    {
        QTest::addColumn<double>("joules");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<QString>("scope");
        QTest::newRow("turbostat-joules.txt") << 2415.0 << 20.0 << "CPU packages";
        QTest::newRow("turbostat-two-rows.txt") << 1002.5 << 10.0 << "CPU packages";
        QTest::newRow("mi250-zero.csv") << 5005.0 << 10.0 << "GPUs";
        QTest::newRow("mi250-na.csv") << 5005.0 << 10.0 << "GPUs";
        QTest::newRow("amd-partitions.csv") << 10010.0 << 10.0 << "GPUs";
        QTest::newRow("xpu-smi-2.csv") << 2000.0 << 10.0 << "GPUs";
        QTest::newRow("energibridge.csv") << 1400.0 << 10.0 << "one CPU package + DRAM";
        QTest::newRow("cockpit-shared") << 72000.0 << 240.0 << "acc_power";
        QTest::newRow("cockpit-filesystems") << 24000.0 << 240.0 << "cpu_power";
    }

    void eachIsCompleteAndNeedsNoWarning()
    {
        QFETCH(const double, joules);
        QFETCH(const double, seconds);
        QFETCH(const QString, scope);
        const ReadLog log = loadLog({pathOf(QTest::currentDataTag())});
        HWS_COMPARE_NEAR(log.summary.energy, joules, 1e-6);
        HWS_COMPARE_NEAR(log.summary.duration, seconds, 1e-6);
        QCOMPARE(log.summary.energyScope, scope);
        QCOMPARE(log.summary.completeness.energyDoubt, QString());
        QCOMPARE(log.warnings(), QStringList());
    }

    void eachRowOfTurbostatHasAnInterval_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<double>("joules");
        const auto add = [](const char* name, const char* text, double joules) {
            QTest::newRow(name) << QByteArray(text) << joules;
        };
        add("one row", "Busy%\tPkgWatt\n50.00\t100.00\n", 200);
        add("one stamp", "Time_Of_Day_Seconds\tBusy%\tPkgWatt\n1772445605.000000\t50.00\t100.00\n", 200);
        add("joules", "Busy%\tPkg_J\n50.00\t100.00\n", 100);
        add("two alike", "Busy%\tPkgWatt\n50.00\t100.10\n50.00\t100.40\n", 401);
        add("a summary and its CPU", "Busy%\tPkgWatt\n50.00\t100.10\n50.00\t100.10\n", 200.2);
        add("a command", "3.000000 sec\nBusy%\tPkgWatt\n50.00\t100.00\n", 300);
    }

    void eachRowOfTurbostatHasAnInterval()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const double, joules);
        HWS_COMPARE_NEAR(readLog(text, {.interval = 2}).summary.energy, joules, 1e-6);
    }

    void oneRowOfTurbostatHasAnEnergyOnlyInJoules()
    {
        const QByteArray text = "Time_Of_Day_Seconds\tBusy%\tPkgWatt\n1772445605.000000\t50.00\t100.00\n";
        QVERIFY(!readLog(text).summary.energy);
        HWS_CONTAINS(readLog(text).summary.warnings.at(0).message, u"--interval");
        HWS_COMPARE_NEAR(readLog(QByteArray(text).replace("PkgWatt", "Pkg_J")).summary.energy, 100, 1e-9);
    }

    void aSilentDieIsToldFromAFailedSensor_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("isComplete");
        const QByteArray counted = "socket_power,total_energy_consumption";
        QTest::newRow("two packages") << amdLog("socket_power", {"500", "N/A", "500", "N/A"}) << true;
        QTest::newRow("the second die first") << amdLog("socket_power", {"0", "500", "500", "0"}) << true;
        QTest::newRow("partitions") << amdLog("socket_power", {"500", "N/A", "N/A", "500", "N/A", "N/A"}) << true;
        QTest::newRow("one of two") << amdLog("socket_power", {"500", "N/A"}) << false;
        QTest::newRow("a failed counter") << amdLog(counted, {"500,N/A", "N/A,N/A"}) << false;
        QTest::newRow("one of four") << amdLog(counted, {"500,N/A", "0,0", "500,N/A", "500,N/A"}) << false;
        QTest::newRow("two neighbours") << amdLog("socket_power", {"500", "500", "N/A", "N/A"}) << false;
        QTest::newRow("a first die") << amdLog(counted, {"500,N/A", "N/A,0", "N/A,N/A", "N/A,0"}) << false;
        QTest::newRow("a first partition") << amdLog("xcp,power_usage", {"0,500", "1,N/A", "0,N/A", "1,N/A"}) << false;
    }

    void aSilentDieIsToldFromAFailedSensor()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const bool, isComplete);
        QCOMPARE(readLog(text).summary.completeness.isComplete(), isComplete);
    }

    void theMonitorsMemoryHasTheUnitOfItsVersion()
    {
        for (const QByteArray& text :
             {textOf("amd-monitor.csv"), amdLog("power_usage,gfx,vram_used,vram_total", {"500,99,98304,196608"}),
              amdLog("power_usage,gfx,vram_used,vram_free,vram_total", {"500,99,98304,98304,196608"})}) {
            const ReadLog log = readLog(text);
            HWS_COMPARE_NEAR(log.run.samplers.at(0).findSeries(SeriesRole::MemoryUsed)->values[0], 96, 1e-9);
        }
    }

    void xpuSmiCountsTheCardAndElseTheChip()
    {
        const ReadLog card = readLog(textOf("xpu-smi-2.csv").replace(" 200.00", " 300.00"));
        QCOMPARE(card.run.kind, u"xpu-smi"_s);
        QCOMPARE(card.run.samplers.at(0).device.name, u"gpu1"_s);
        QCOMPARE(card.energies(), QList<double>{3000});
        const ReadLog chip = readLog(textOf("xpu-smi-2.csv").replace(" 200.00", " N/A"));
        QCOMPARE(chip.energies(), QList<double>{2000});
        QCOMPARE(chip.summary.energyScope, u"GPU chips"_s);
    }

    void theBoardsLimitThrottlesAndReliabilityDoesNot()
    {
        const Scratch scratch;
        const Finished harmless = callReport({u"--analyze"_s, pathOf("new-reason-bits.csv")});
        QCOMPARE(harmless.exitCode, 0);
        QVERIFY(!harmless.output.contains("was throttled"));
        const QString limited = scratch.write(u"a.csv"_s, textOf("new-reason-bits.csv").replace("0400", "0600"));
        HWS_CONTAINS(callReport({u"--analyze"_s, limited}).output, "was throttled (board limit)");
    }

    void aBracketWithoutABlankHidesNoFieldOfTegrastats()
    {
        const Sampler module = readLog(textOf("jetson-nano.log")).run.samplers.at(0);
        QVERIFY(module.findSeries(u"memory", u"iram") && !module.findSeries(u"power", u"iram"));
        QCOMPARE(module.findSeries(u"general", u"cpu0_load")->values[1], 11.0);
    }

    void aJobsArchiveMustCoverItsDurationAndItsNodes()
    {
        const ReadLog log = loadLog({pathOf("cockpit-short")});
        QVERIFY(log.run.samplers.at(0).expected.isBy(Witness::StatedDuration));
        QVERIFY(!log.summary.completeness.isComplete());
        HWS_CONTAINS(jobWith(R"("numNodes": 2)", "cockpit-shared/data.json").summary.completeness.energyDoubt,
                     u"only 1 of the job's 2 nodes");
    }

    void aSharedNodeIsNotTheJobsOwn()
    {
        for (const char* shared : {R"("shared": "single_user")", R"("exclusive": 0)", R"("exclusive": 2)"}) {
            HWS_COMPARE_NEAR(jobWith(shared, "cockpit-shared/data.json").summary.energy, 72000, 1e-6);
            QVERIFY(!jobWith(shared, "cockpit-filesystems/data.json").summary.energy);
        }
        for (const char* own : {R"("shared": "none")", R"("exclusive": 1)"})
            HWS_COMPARE_NEAR(jobWith(own, "cockpit-shared/data.json").summary.energy, 480000, 1e-6);
    }

    void aJobsFileSystemsAreCharted()
    {
        const ReadLog log = loadLog({pathOf("cockpit-filesystems")});
        QVERIFY(log.run.samplers.at(0).findSeries(u"general", u"work_write_bw"));
    }
};

HWS_TEST_SUITE(VendorsTest)
#include "vendors_test.moc"

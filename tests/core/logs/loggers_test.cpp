#include "tests/core/logs/log_text.h"
#include "tests/core/report_program.h"
#include <QJsonArray>
#include <QJsonDocument>

using namespace hws;
using namespace hws::test;

namespace {

/// Names a value of `cut` that the same series of `whole` does not have at that place.
QString inventedValue(const Run& cut, const Run& whole)
{
    for (const Sampler& sampler : cut.samplers) {
        const auto same = std::ranges::find(whole.samplers, sampler.device, &Sampler::device);
        for (const Series& series : sampler.series) {
            const Series* known =
                same == whole.samplers.end() ? nullptr : same->findSeries(series.group, series.metric);
            for (size_t sample = 0; known && !series.isState() && sample < series.values.size(); ++sample) {
                if (!std::isnan(series.values[sample]) && series.values[sample] != known->values.decoded().at(sample))
                    return u"%1 of %2 is %3"_s.arg(series.name(), sampler.device.name,
                                                   exactNumber(series.values[sample]));
            }
        }
    }
    return {};
}

} // namespace

class LoggersTest : public QObject
{
    Q_OBJECT

private slots:

    void eachToolGivesItsEnergy_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("total");
        QTest::addColumn<QList<double>>("energies");
        const QList<double> twoGpus{600, 300};
        QTest::newRow("nvidia_smi.csv") << "nvidia-smi" << 900.0 << twoGpus;
        QTest::newRow("nvidia_dmon.log") << "nvidia-dmon" << 900.0 << twoGpus;
        QTest::newRow("dcgmi_dmon.log") << "dcgm" << 900.0 << twoGpus;
        QTest::newRow("amd_smi.csv") << "amd-smi" << 900.0 << twoGpus;
        QTest::newRow("rocm_smi.csv") << "amd-smi" << 900.0 << twoGpus;
        QTest::newRow("xpu_smi.csv") << "xpu-smi" << 900.0 << twoGpus;
        QTest::newRow("tegrastats.log") << "tegrastats" << 60.0 << QList<double>{60};
        QTest::newRow("turbostat.txt") << "turbostat" << 1150.0 << QList<double>{700, 350, 50, 50};
        QTest::newRow("energibridge.csv") << "energibridge" << 640.0 << QList<double>{600, 40};
        QTest::newRow("meter.csv") << "table" << 2202.0 << QList<double>{2202};
        QTest::newRow("nvidia_screens.txt") << "nvidia-smi" << 900.0 << twoGpus;
        QTest::newRow("nvidia_query.txt") << "nvidia-smi" << 900.0 << twoGpus;
        QTest::newRow("wandb_events.jsonl") << "wandb" << 900.0 << twoGpus;
        QTest::newRow("records.jsonl") << "table" << 900.0 << twoGpus;
        QTest::newRow("records.json") << "table" << 900.0 << twoGpus;
        QTest::newRow("emissions.csv") << "codecarbon" << 16200.0 << QList<double>{10800, 4320, 1080};
        QTest::newRow("job_archive") << "clustercockpit" << 54000.0 << QList<double>{36000, 18000};
    }

    void eachToolGivesItsEnergy()
    {
        QFETCH(const QString, kind);
        QFETCH(const double, total);
        QFETCH(const QList<double>, energies);
        const ReadLog log = loadLog({logPath(QString::fromUtf8(QTest::currentDataTag()))});
        QCOMPARE(log.run.kind, kind);
        QCOMPARE(log.energies(), energies);
        HWS_COMPARE_NEAR(log.summary.energy, total, 1e-6);
        QVERIFY(log.run.samplers.front().findSeries(u"power", u"power_usage"));
    }

    void aLogThatIsCutAnywhereKeepsItsWholeRowsAndInventsNone_data()
    {
        QTest::addColumn<QByteArray>("text");
        for (const char* name : {"nvidia_smi.csv", "nvidia_dmon.log", "dcgmi_dmon.log", "amd_smi.csv", "rocm_smi.csv",
                                 "xpu_smi.csv", "tegrastats.log", "turbostat.txt", "energibridge.csv", "meter.csv"})
            QTest::newRow(name) << logText(QString::fromUtf8(name));
    }

    void aLogThatIsCutAnywhereKeepsItsWholeRowsAndInventsNone()
    {
        QFETCH(const QByteArray, text);
        const Run whole = readLog(text).run;
        for (qsizetype size = 0; size < text.size(); ++size) {
            Run cut;
            const QString error = errorOf([&] { cut = readLog(text.first(size)).run; });
            QVERIFY2(error.isEmpty() || size < text.size() * 6 / 10, qPrintable(u"%1: %2"_s.arg(size).arg(error)));
            const QString difference = inventedValue(cut, whole);
            QVERIFY2(difference.isEmpty(), qPrintable(u"cut at %1: %2"_s.arg(size).arg(difference)));
        }
    }

    void realLogsGiveTheirExpectedValues_data()
    {
        QTest::addColumn<QJsonObject>("expected");
        const QString corrections = externalSamplePath(u"../faults/turbostat.json"_s);
        if (!QFile::exists(corrections))
            QSKIP("The sample collection is not beside the checkout");
        const auto objectIn = [](const QString& path) { return QJsonDocument::fromJson(fileContents(path)).object(); };
        // The collection's own values for turbostat lack the first interval.
        const QJsonObject corrected = objectIn(corrections);
        for (const QString& folder : {u"loggers/"_s, u"more/loggers/"_s}) {
            const QJsonObject all = objectIn(externalSamplePath(folder + u"expected.json"_s));
            for (const QString& name : all.keys()) {
                const QString path = folder + name;
                QTest::newRow(qPrintable(path)) << (corrected.contains(path) ? corrected[path] : all[name]).toObject();
            }
        }
    }

    void realLogsGiveTheirExpectedValues()
    {
        QFETCH(const QJsonObject, expected);
        const QStringList arguments{u"--summary"_s, u"--format=json"_s,
                                    externalSamplePath(QString::fromUtf8(QTest::currentDataTag()))};
        const auto isNear = [&](const QJsonValue& actual, const QJsonValue& wanted) {
            return actual.isNull() == wanted.isNull() && std::abs(actual.toDouble() - wanted.toDouble()) <=
                                                             expected[u"tolerance"].toDouble() * wanted.toDouble();
        };
        const QJsonObject run =
            callReport(arguments + expected[u"options"].toVariant().toStringList()).json().value(u"runs")[0].toObject();
        QVERIFY(!run.isEmpty());
        // The collector of that archive lost up to 14% of a node's readings.
        QCOMPARE(run[u"complete"].toBool(), !arguments.last().endsWith(u"emmy-4of32-nodes"));
        QVERIFY(isNear(run[u"energy_j"], expected[u"run_energy_j"]));
        for (const QJsonValue device : expected[u"devices"].toArray()) {
            QVERIFY2(std::ranges::any_of(run[u"samplers"].toArray(),
                                         [&](const QJsonValue& sampler) {
                                             return std::ranges::all_of(
                                                 device.toObject().keys(), [&](const QString& key) {
                                                     return key == u"name" || isNear(sampler[key], device[key]);
                                                 });
                                         }),
                     qPrintable(device[u"name"].toString()));
        }
        const Finished plain = callReport(arguments);
        const QJsonValue energy = plain.json().value(u"runs")[0][u"energy_j"];
        QVERIFY(isNear(energy, expected[u"run_energy_j"]) ||
                (energy.isNull() && plain.errors.contains("--power-column")));
    }

    void gpusWithoutAnIndexAreToldApart()
    {
        QByteArray text = "timestamp, power.draw [W]\n";
        for (int second = 0; second < 5; ++second) {
            for (int gpu = 0; gpu < 4; ++gpu)
                text += u"2026/03/14 10:00:0%1.00%2, %3.00 W\n"_s.arg(second).arg(gpu).arg(100 * (gpu + 1)).toUtf8();
        }
        QCOMPARE(readLog(text).energies(), (QList<double>{400, 800, 1200, 1600}));
    }

    void nvidiaSmiReadsAlikeInEachOfItsFormats()
    {
        const QByteArray text = logText(u"nvidia_smi.csv"_s);
        const QByteArray header = text.first(text.indexOf('\n') + 1);
        const QByteArray rows = text.sliced(header.size());
        const QByteArray noUnits =
            QByteArray(rows).replace(" W", "").replace(" %", "").replace(" MiB", "").replace(" MHz", "");
        const qsizetype middle = rows.indexOf("2026/03/14 10:00:02");
        const QByteArrayList forms{rows,
                                   header + noUnits,
                                   header + rows.first(middle) + header + rows.sliced(middle),
                                   "Job 17\n\n" + text,
                                   QByteArray(text).replace("\n", "\r\n"),
                                   QByteArray(text).replace(',', ';')};
        for (const QByteArray& form : forms) {
            QCOMPARE(readLog(form).energies(), (QList<double>{600, 300}));
            QCOMPARE(readLog(form).warnings(), QStringList());
        }
    }

    void aBracketedErrorIsAGap()
    {
        const ReadLog log = readLog(logText(u"nvidia_smi.csv"_s).replace("150.00 W", "[Unknown Error]"));
        QVERIFY(std::isnan(log.run.samplers[1].findSeries(SeriesRole::Power)->values[3]));
        QCOMPARE(log.energies(), (QList<double>{600, 200}));
    }

    void throttlingIsFoundInMasksAndInActiveColumns()
    {
        const Scratch scratch;
        const QString columns = scratch.write(
            u"active.csv"_s,
            "timestamp, clocks.current.sm [MHz], clocks_throttle_reasons.sw_power_cap\n"
            "2026/03/14 10:00:00.000, 1410 MHz, Not Active\n2026/03/14 10:00:01.000, 1410 MHz, Not Active\n"
            "2026/03/14 10:00:02.000, 1110 MHz, Active\n2026/03/14 10:00:03.000, 1410 MHz, Not Active\n");
        for (const QString& path : {logPath(u"nvidia_smi.csv"_s), columns})
            HWS_CONTAINS(callReport({u"--analyze"_s, path}).output,
                         "GPU 0 was throttled (power cap) from 2 s to 3 s, at 1,110 MHz");
    }

    void aLogWithoutTimeCountsSamplesUntilItIsGivenAnInterval()
    {
        const QByteArray text = "power.draw [W]\n100.00 W\n100.00 W\n100.00 W\n";
        const ReadLog log = readLog(text);
        QVERIFY(!log.summary.duration && !log.summary.energy);
        HWS_CONTAINS(log.summary.warnings.at(0).message, u"--interval");
        HWS_COMPARE_NEAR(readLog(text, {.interval = 0.5}).summary.energy, 100, 1e-9);
        HWS_CONTAINS(callReport({u"--export-data"_s, logPath(u"dcgmi_dmon.log"_s)}).output, "power_usage,W,,100\n");
    }

    void runsOfDifferentToolsAreComparedAndGated()
    {
        const Finished gate = callReport({u"--compare"_s, logPath(u"nvidia_smi.csv"_s), logPath(u"amd_smi.csv"_s),
                                          u"--fail-above=energy=1"_s, u"--format=json"_s});
        QCOMPARE(gate.exitCode, 0);
        HWS_COMPARE_NEAR(gate.json().value(u"limits")[0][u"change_percent"].toDouble(-1), 0, 1e-6);
    }

    void ourOwnTableGivesTheSameFiguresAgain()
    {
        for (const QString& path :
             {logPath(u"nvidia_smi.csv"_s), logPath(u"turbostat.txt"_s), dataPath(u"hws/mpi_4_ranks.yaml"_s)})
            QCOMPARE(readLog(callReport({u"--export-data"_s, path}).output).energies(), loadLog({path}).energies());
    }
};

HWS_TEST_SUITE(LoggersTest)
#include "loggers_test.moc"

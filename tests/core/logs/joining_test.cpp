#include "core/workspace/opening/join_offer.h"
#include "core/workspace/saving/workspace_file.h"
#include "tests/core/logs/log_text.h"
#include "tests/core/report_program.h"
#include <QDir>
#include <QJsonArray>

using namespace hws;
using namespace hws::test;

class JoiningTest : public QObject
{
    Q_OBJECT

private slots:

    void aGpuLogAndACpuLogMakeOneRun()
    {
        const ReadLog log = loadLog({logPath(u"nvidia_smi.csv"_s), logPath(u"energibridge.csv"_s)}, {.join = true});
        QCOMPARE(log.run.kind, u"joined"_s);
        HWS_COMPARE_NEAR(log.summary.energy, 1540, 1e-6);
        HWS_COMPARE_NEAR(log.summary.duration, 4.251, 1e-6);
        QCOMPARE(log.run.samplers.front().times.front(), 0.25);
        QCOMPARE(log.summary.energyScope, u"GPUs + one CPU package + DRAM"_s);
    }

    void aDeviceCountsOnce()
    {
        const QString gpus = logPath(u"nvidia_smi.csv"_s);
        HWS_COMPARE_NEAR(loadLog({gpus, logPath(u"nvidia_dmon.log"_s)}, {.join = true}).summary.energy, 900, 1e-6);
        HWS_COMPARE_NEAR(loadLog({gpus, logPath(u"meter.csv"_s)}, {.join = true}).summary.energy, 2202, 1e-6);
    }

    void aPartInAnotherZoneIsMovedToTheOthers()
    {
        const Scratch scratch;
        const QStringList paths{scratch.write(u"gpu.csv"_s, logText(u"nvidia_smi.csv"_s).replace(" 10:", " 11:")),
                                logPath(u"energibridge.csv"_s)};
        const ReadLog fitted = loadLog(paths, {.join = true});
        HWS_CONTAINS(fitted.summary.notes.join(u' '), u"--time-zone");
        HWS_COMPARE_NEAR(fitted.summary.duration, 4.251, 1e-6);
        const ReadLog zoned = loadLog(paths, {.join = true, .log = {.timeZone = u"Europe/Berlin"_s}});
        QCOMPARE(zoned.warnings(), QStringList());
        HWS_COMPARE_NEAR(zoned.summary.duration, 4.251, 1e-6);
    }

    void aLogWithoutAClockCannotBeJoined()
    {
        HWS_CONTAINS(errorOf([] { loadLog({logPath(u"meter.csv"_s), logPath(u"dcgmi_dmon.log"_s)}, {.join = true}); }),
                     u"dcgmi_dmon.log: it does not say when");
    }

    void onlyRunsThatOverlapAreOfferedForJoining()
    {
        const Workspace workspace =
            workspaceOfData({u"hws/before.yaml"_s, u"logs/nvidia_smi.csv"_s, u"logs/meter.csv"_s});
        QCOMPARE(simultaneousRuns(workspace), (std::vector{&workspace.runs[1], &workspace.runs[2]}));
        QVERIFY(simultaneousRuns(workspaceOfData({u"hws/before.yaml"_s, u"logs/meter.csv"_s})).empty());
    }

    void eventsGiveALogItsPhases_data()
    {
        QTest::addColumn<QByteArray>("events");
        QTest::newRow("Unix time") << logText(u"events.csv"_s);
        QTest::newRow("seconds, with a header") << QByteArray("time,name\r\n1,setup\r\n\r\n2,solve\r\n");
        QTest::newRow("dates") << QByteArray("2026-03-14 10:00:01.25;setup\n2026-03-14T11:00:02.25+01:00;solve");
    }

    void eventsGiveALogItsPhases()
    {
        QFETCH(const QByteArray, events);
        const Scratch scratch;
        const ReadLog log =
            loadLog({logPath(u"nvidia_smi.csv"_s)}, {.log = {.eventFiles = {{scratch.write(u"e.csv"_s, events)}}}});
        QCOMPARE(log.summary.phases.size(), 3U);
        QCOMPARE(log.summary.phases[2].name, u"solve"_s);
        const Phase& solve = log.summary.phases[2];
        HWS_COMPARE_NEAR(solve.energy.value_or(0) - solve.lagCorrection.value_or(0), 550, 0.2);
    }

    void aBadEventNamesItsLine()
    {
        const Scratch scratch;
        const LoadOptions options{.log = {.eventFiles = {{scratch.write(u"e.csv"_s, "1,setup\nsoon,solve\n")}}}};
        HWS_CONTAINS(errorOf([&] { loadLog({logPath(u"meter.csv"_s)}, options); }), u"e.csv:2: ");
    }

    void logsCountInAFolderOnlyWhereItHasNoOtherRecording()
    {
        const Scratch scratch;
        scratch.write(u"gpu.csv"_s, logText(u"nvidia_smi.csv"_s));
        scratch.write(u"cpu.csv"_s, logText(u"energibridge.csv"_s));
        HWS_COMPARE_NEAR(loadLog({scratch.path()}).summary.energy, 1540, 1e-6);
        HWS_COMPARE_NEAR(loadLog({scratch.path()}, {.join = true}).summary.energy, 1540, 1e-6);
        const QString recording = scratch.write(u"run.yaml"_s, SamplerText().document());
        QCOMPARE(runInShell(u"gzip -k \"$1\""_s, {}, {recording}).exitCode, 0);
        QCOMPARE(loadLog({scratch.path()}).run.sources.front().path, recording);
    }

    void everyCompressionAndStandardInputGiveTheSameRun()
    {
        for (const QString& packer : {u"cat"_s, u"gzip -c"_s, u"zstd -c"_s, u"xz -c"_s, u"bzip2 -c"_s}) {
            for (const QString& path : {logPath(u"nvidia_smi.csv"_s), dataPath(u"hws/before.yaml"_s)}) {
                const Finished piped =
                    runInShell(packer + u" \"$1\" | \"$0\" --summary --format json -"_s, reportProgram(), {path});
                QCOMPARE(piped.json().value(u"runs")[0][u"energy_j"].toDouble(), loadLog({path}).summary.energy);
            }
        }
    }

    void aCutOrDamagedArchiveIsNeverTakenForWhole()
    {
        for (const QString& packer : {u"gzip"_s, u"zstd"_s, u"xz"_s, u"bzip2"_s}) {
            const QByteArray packed = runInShell(packer + u" -c \"$1\""_s, {}, {logPath(u"nvidia_smi.csv"_s)}).output;
            QByteArray damaged = packed;
            damaged[damaged.size() / 2] = char(~damaged[damaged.size() / 2]);
            for (const QByteArray& bytes : {packed.chopped(12), damaged}) {
                QStringList warnings;
                const QString error = errorOf([&] { warnings = readLog(bytes).warnings(); });
                QVERIFY2(!error.isEmpty() || warnings.contains(u"truncated"), qPrintable(packer));
            }
        }
    }

    void aWorkspaceKeepsHowItsLogsWereRead()
    {
        const Workspace kept = openWorkspace(dataPath(u"workspace/version-1.0-logs.hwsw"_s)).workspace;
        const Scratch scratch;
        const QString path = scratch.path(u"again.hwsw"_s);
        saveWorkspace(kept, path, true);
        for (const Workspace& workspace : {kept, openWorkspace(path).workspace}) {
            QCOMPARE(workspace.runs.size(), 2U);
            HWS_COMPARE_NEAR(workspace.runs[0].summary->energy, 1540, 1e-6);
            QCOMPARE(workspace.runs[0].summary->phases.back().name, u"solve"_s);
            HWS_COMPARE_NEAR(workspace.runs[1].summary->duration, 2, 1e-9);
        }
    }
};

HWS_TEST_SUITE(JoiningTest)
#include "joining_test.moc"

#include "core/workspace/output/output_file.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/sanitizers.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace hws::test {

/// What the machine can do to the program.
class FaultsTest : public QObject
{
    Q_OBJECT

    /// Root may write anywhere, unless it gives that right up.
    static QString asOrdinaryUser()
    {
        return geteuid() == 0 ? u"setpriv --bounding-set=-dac_override,-dac_read_search --inh-caps=-all"_s : QString();
    }

private slots:
    void localeAndTimeZoneChangeNothing()
    {
        const Scratch scratch;
        const QStringList settings = foreignSettings(scratch);
        if (settings.isEmpty())
            QSKIP("the sources of the German locale are not installed");
        const QString reruns = scratch.write(u"größe.yaml"_s, fileContents(dataPath(u"hws/appended_runs.yaml"_s)));
        for (const QStringList& arguments :
             {QStringList{u"--summary"_s, reruns, dataPath(u"darshan/synthetic.dxt.txt"_s)},
              QStringList{u"--compare"_s, u"--format=markdown"_s, reruns},
              QStringList{u"--export-data"_s, u"--align=clock"_s, reruns},
              QStringList{u"--heatmap=power.power_usage"_s, u"--range=0.5:1.5"_s, reruns},
              QStringList{u"--analyze"_s, dataPath(u"perf/matrix"_s)}, QStringList{u"-o"_s, u"-"_s, reruns}}) {
            const Finished plain = callReport(arguments);
            QCOMPARE(plain.exitCode, 0);
            for (const QString& setting : settings) {
                const Finished other = callReport(arguments, setting);
                QCOMPARE(other.output + other.errors, plain.output + plain.errors);
            }
        }
    }

    void aPathThatIsNoUtf8IsRefusedByName()
    {
        const Scratch scratch;
        const QString latin1 = u"\"$1/$(printf 'gr\\366sse.yaml')\""_s;
        const auto run = [&](const QString& script) { return runInShell(script, reportProgram(), {scratch.path()}); };
        HWS_CONTAINS(run(u"\"$0\" --summary before.yaml -o "_s + latin1).errors, "not spelled in UTF-8");
        QVERIFY(QDir(scratch.path()).isEmpty());

        run(u"cp before.yaml \"$1\"; cp after.yaml "_s + latin1);
        const Finished merged = run(u"\"$0\" --summary --merge \"$1\""_s);
        const Finished compared = run(u"\"$0\" --summary \"$1\""_s);
        run(u"rm "_s + latin1);
        QCOMPARE(merged.exitCode, 1);
        QCOMPARE(compared.exitCode, 0);
        HWS_CONTAINS(merged.errors, "not spelled in UTF-8");
        HWS_CONTAINS(compared.errors, "not spelled in UTF-8");
    }

    void aFullDiskLeavesTheOldFile()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"out"_s, "old");
        // A short write, many long ones, and a single long one of which the disk takes a part.
        for (const QString& action : {u"--summary"_s, u"--export-data"_s, u"--export-html"_s}) {
            const Finished finished = callReport({action, u"before.yaml"_s, u"-o"_s, path}, u"ulimit -f 1;"_s);
            QCOMPARE(finished.exitCode, 1);
            HWS_CONTAINS(finished.errors, "cannot be written: File too large");
            QCOMPARE(fileContents(path), "old");
            QCOMPARE(QDir(scratch.path()).entryList(QDir::Files).size(), 1);
        }
    }

    void aFullStdoutIsAFailure()
    {
        const Finished finished = runInShell(u"\"$0\" --export-data before.yaml >/dev/full"_s, reportProgram(), {});
        QCOMPARE(finished.exitCode, 1);
        HWS_CONTAINS(finished.errors, "No space left");
    }

    void aClosedFolderIsNamedAndKeepsItsFiles()
    {
        if (runProgram(u"true"_s, {}, asOrdinaryUser()).exitCode != 0)
            QSKIP("root cannot give up its rights here");
        const Scratch scratch;
        const QString path = scratch.write(u"folder/out"_s, "old");
        const QString folder = scratch.path(u"folder"_s);
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner);
        const Finished written = callReport({u"before.yaml"_s, u"-o"_s, path}, asOrdinaryUser());
        QFile::setPermissions(folder, QFile::ExeOwner);
        const Finished read = callReport({u"--summary"_s, folder}, asOrdinaryUser());
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

        QCOMPARE(written.exitCode, 1);
        HWS_CONTAINS(written.errors, "cannot be written: Permission denied");
        QCOMPARE(fileContents(path), "old");
        QCOMPARE(read.exitCode, 1);
        HWS_CONTAINS(read.errors, "cannot be read: Permission denied");
    }

    void aKillDuringAWriteLeavesTheOldFile()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"out"_s, "old");
        const pid_t child = fork();
        if (child == 0) {
            writeFile(path, {}, [](QIODevice& file) {
                file.write(QByteArray(1 << 20, 'x'));

                kill(getpid(), SIGKILL);
            });
            _exit(0);
        }
        int status = 0;
        QCOMPARE(waitpid(child, &status, 0), child);
        QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        QCOMPARE(fileContents(path), "old");
    }

    void aClosedPipeEndsQuietly()
    {
        for (const QString& start : {QString(), u"trap '' PIPE; "_s}) {
            const Finished finished = runInShell(
                start + u"cat nvidia2_cpu.yaml | \"$0\" --export-data /dev/stdin | head -n 2"_s, reportProgram(), {});
            QCOMPARE(finished.output.count('\n'), 2);
            QCOMPARE(finished.errors, "");
        }
    }

    void aPartOfAJobOpensWhereTheWholeRunsOutOfMemory()
    {
        if (isUnderAsan || isUnderTsan || isUnderQemu)
            QSKIP("a sanitizer cannot start under a cap on its address space");
        const QByteArray list = "1" + QByteArray(",1").repeated(99'999);
        SamplerText sampler{.times = list, .power = list};
        // One such number in each chunk keeps it from being packed.
        const QByteArray bulky = (",1e-99" + QByteArray(",1").repeated(499)).repeated(200).mid(1);
        for (int metric = 0; metric < 8; ++metric)
            sampler.more += "  m" + QByteArray::number(metric) + ":\n    unit: \"V\"\n    values: [" + bulky + "]\n";
        QByteArray job;
        for (int rank = 0; rank < 50; ++rank)
            job += sampler.onRank(rank);
        const Scratch scratch;
        const QStringList summary{u"--summary"_s, u"--format=json"_s, scratch.write(u"job.yaml"_s, job)};
        const QString cap = u"ulimit -v 300000;"_s;

        const Finished whole = callReport(summary, cap);
        QCOMPARE(whole.exitCode, 1);
        HWS_CONTAINS(whole.errors, "not enough memory");
        QCOMPARE(callReport(summary + QStringList{u"--rank=7"_s}, cap)
                     .json()[u"runs"][0][u"samplers"][0][u"samples"]
                     .toInt(),
                 100'000);
        QCOMPARE(callReport(summary + QStringList{u"--metric=power.power_usage"_s}, cap)
                     .json()[u"runs"][0][u"samplers"]
                     .toArray()
                     .size(),
                 50);
    }
};

HWS_TEST_SUITE(FaultsTest)

} // namespace hws::test

#include "faults_test.moc"

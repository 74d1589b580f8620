#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <thread>

namespace hws::test {

class LoaderTest : public QObject
{
    Q_OBJECT

private slots:
    void aFolderStandsForItsRecordings()
    {
        const Scratch scratch;
        scratch.write(u"run10.yaml"_s, SamplerText().document());
        scratch.write(u"run2.yaml"_s, SamplerText().document());
        scratch.write(u"notes.txt"_s, "hello");
        const LoadResult result = loadPaths({scratch.path(), scratch.path(u"gone.yaml"_s)});
        QCOMPARE(result.runs.size(), 2U);
        QCOMPARE(result.runs[0]->label, u"run2");
        HWS_CONTAINS(result.warnings.at(0).message, u"notes.txt");
        HWS_CONTAINS(result.errors.at(0).text(), u"gone.yaml: File not found");
    }

    void mergingNumbersRanksInNaturalOrder()
    {
        const Scratch scratch;
        for (const int rank : {10, 2, 1})
            scratch.write(u"job/rank%1.yaml"_s.arg(rank),
                          SamplerText{.power = "1, 1, " + QByteArray::number(rank)}.document());
        const LoadResult result = loadPaths({scratch.path(u"job"_s)}, {.merge = true, .ranksPerNode = 2});
        QCOMPARE(result.runs.size(), 1U);
        const Run& job = *result.runs[0];
        QCOMPARE(job.label, u"job");
        QCOMPARE(job.samplers[2].device.rank, 2);
        QCOMPARE(job.samplers[2].series[0].values[2], 10.0);
        QCOMPARE(job.samplers[2].host, u"node 1");
        QCOMPARE(loadSources(job.sources).runs.at(0)->samplers.size(), 3U);
    }

    void anEmptyFileIsALostRank()
    {
        const Scratch scratch;
        scratch.write(u"0.yaml"_s, {});
        scratch.write(u"1.yaml"_s, SamplerText().document());
        const LoadResult merged = loadPaths({scratch.path()}, {.merge = true});
        QVERIFY(merged.runs.empty());
        HWS_CONTAINS(merged.errors.at(0).text(), u"0.yaml: the file is empty");
        QCOMPARE(warningKinds(loadPaths({scratch.path()}).warnings), {u"unreadable"_s});
    }

    void aBrokenLinkIsALostRank()
    {
        const Scratch scratch;
        QVERIFY(QFile::link(u"purged"_s, scratch.path(u"0.yaml"_s)));
        scratch.write(u"1.yaml"_s, SamplerText().document());
        const LoadResult merged = loadPaths({scratch.path()}, {.merge = true});
        QVERIFY(merged.runs.empty());
        HWS_CONTAINS(merged.errors.at(0).text(), u"0.yaml: File not found; this link leads nowhere");
        QCOMPARE(warningKinds(loadPaths({scratch.path()}).warnings), {u"unreadable"_s});
    }

    void mergingRefusesUnevenReruns()
    {
        const Scratch scratch;
        scratch.write(u"0.yaml"_s, SamplerText().document());
        scratch.write(u"1.yaml"_s, SamplerText().document() + SamplerText{.start = "2026-03-05 10:00:00"}.document());
        const LoadResult result = loadPaths({scratch.path()}, {.merge = true});
        QVERIFY(result.runs.empty());
        HWS_CONTAINS(result.errors.at(0).text(), u"holds 2 runs");
    }

    void narrowingKeepsWhatIsListed()
    {
        const QStringList mpi{u"hws/mpi_4_ranks.yaml"_s};
        const Workspace workspace = workspaceOfData(
            mpi, {.metrics = {u"temperature"_s, u"power.power_usage"_s}, .devices = {u"cpu_device"_s}, .ranks = {2}});
        const Run& run = *workspace.runs[0].run;
        QCOMPARE(run.samplers.size(), 1U);
        QCOMPARE(run.samplers[0].series.size(), 4U);
        HWS_CONTAINS(errorOf([&] { workspaceOfData(mpi, {.ranks = {9}}); }), u"no rank \"9\"; choose from 0, 1, 2, 3");
    }

    void narrowingFindsRanksAndDevicesThatAreNamedLate()
    {
        const Scratch scratch;
        for (const int file : {0, 1})
            scratch.write(u"%1.yaml"_s.arg(file),
                          SamplerText().document() +
                              SamplerText{.power = "1, 2, " + QByteArray::number(file)}.document());
        const Workspace workspace =
            workspaceFrom({scratch.path()}, {.merge = true, .devices = {u"gpu_nvidia_device_0 #2"_s}, .ranks = {1}});
        const Run& run = *workspace.runs.at(0).run;
        QCOMPARE(run.samplers.size(), 1U);
        QCOMPARE(run.samplers[0].times, Values({0, 1, 2}));
        QCOMPARE(run.samplers[0].series.at(0).values, Values({1, 2, 1}));
    }

    void aLargeFileKeepsItsOrderAndLines()
    {
        const QByteArray list = "1" + QByteArray(", 1").repeated(19'999);
        QByteArray contents;
        for (int rank = 0; rank < 24; ++rank)
            contents += SamplerText{.times = list, .power = list}.onRank(rank);
        const Run run = runsOf(contents)[0];
        QCOMPARE(run.samplers.size(), 24U);
        for (int rank = 0; rank < 24; ++rank) {
            QCOMPARE(run.samplers[rank].device.rank, rank);
            QCOMPARE(run.samplers[rank].line, 6 + rank * contents.count('\n') / 24);
            QCOMPARE(run.samplers[rank].series.at(0).values.size(), 20'000U);
        }
    }

    void stoppingCancelsAtAnyMoment()
    {
        const QStringList paths(200, dataPath(u"hws/mpi_4_ranks.yaml"_s));
        LoadProgress progress;
        std::thread stopper([&] {
            while (progress.bytesRead < 300'000)
                std::this_thread::yield();
            progress.stopRequested = true;
        });
        bool wasCancelled = false;
        try {
            loadPaths(paths, {}, &progress);
        } catch (const Cancelled&) {
            wasCancelled = true;
        }
        stopper.join();
        // On a busy machine the load may finish first.
        QVERIFY(wasCancelled || progress.bytesRead == progress.bytesTotal);
        QVERIFY_THROWS_EXCEPTION(Cancelled, loadPaths(paths, {}, &progress));
    }
};

HWS_TEST_SUITE(LoaderTest)

} // namespace hws::test

#include "loader_test.moc"

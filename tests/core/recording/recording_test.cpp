#include "core/opening/growing/growing_files.h"
#include "core/recording/launch.h"
#include "core/recording/stamped_lines.h"
#include "core/recording/visible_gpus.h"
#include "core/workspace/cut_runs.h"
#include "core/workspace/opening/following.h"
#include "core/workspace/saving/workspace_file.h"
#include "tests/core/coverage/job_folder.h"
#include "tests/support/recordings.h"

#include <QDir>

using namespace hws;
using namespace hws::test;

namespace {

QProcessEnvironment variablesOf(const QString& text)
{
    QProcessEnvironment environment;
    for (const QString& each : text.split(u' ', Qt::SkipEmptyParts))
        environment.insert(each.section(u'=', 0, 0), each.section(u'=', 1));
    return environment;
}

/// From 10 s to 20 s, on the first of two GPUs.
Task tenSeconds(int number = 0, int count = 1)
{
    return {.number = number,
            .count = count,
            .host = u"node%1"_s.arg(number),
            .program = u"train"_s,
            .logs = {TaskLog{u"nvidia-smi"_s, number, std::vector{TaskGpu{0, u"a"_s}}}},
            .start = qint64(noon + 10) * 1'000'000'000,
            .end = qint64(noon + 20) * 1'000'000'000};
}

/// The GPUs draw 500 W from 10 s to 18 s, and otherwise 100 W.
void writeTask(const Scratch& folder, const QString& recording, const Task& task, double seconds = 22)
{
    const auto watts = [](double time, int) { return time >= 10 && time < 18 ? 500 : 100; };
    const SmiLog log{.watts = meanOfPastSecond(watts),
                     .to = seconds,
                     .gpus = 2,
                     .seed = unsigned(task.number + 1),
                     .name = "NVIDIA H100"};
    folder.write(RecordedName{recording, task.number, u"hwsjob"_s}.path(), taskText(task));
    folder.write(RecordedName{recording, task.number, u"nvidia-smi"_s}.path(), log.text());
}

const RunSummary& onlySummary(const Workspace& workspace)
{
    if (workspace.runs.size() != 1)
        qFatal("There is not one run");
    return *workspace.runs.front().summary;
}

bool isNearJoules(const Workspace& workspace, double joules)
{
    return std::abs(onlySummary(workspace).energy.value_or(0) / joules - 1) < 0.015;
}

} // namespace

class RecordingTest : public QObject
{
    Q_OBJECT

private slots:
    void aTaskFileThatIsCutKeepsItsWholeLines()
    {
        Task task = tenSeconds();
        task.logs.push_back({u"turbostat"_s, 3});
        task.signal = 9;
        const QByteArray text = taskText(task);
        QVERIFY(parseTask(text + "later key\n", {}) == task);
        for (qsizetype size = 0; size < text.size(); ++size)
            QVERIFY(!parseTask(text.left(size), {}).end);
        QVERIFY(errorOf([] { parseTask("hws-record 2\n", {}); }).contains(u"update it"));
        QVERIFY(errorOf([] { parseTask("hws-record 1\nstart soon\n", u"a"_s); }).startsWith(u"a:2:"));
    }

    void progressBarsKeepFewLines()
    {
        for (const char* redraw : {"\r%1/1000", "\n\r%1/1000\x1b[A", "\x1b[2K\x1b[1G%1/1000"}) {
            LineSplitter splitter;
            size_t count = 0;
            for (qint64 step = 0; step < 1000; ++step)
                count +=
                    splitter.add(QByteArray(redraw).replace("%1", QByteArray::number(step)), step * 16'000'000).size();
            QCOMPARE(count, 3U);
        }
        LineSplitter splitter;
        QVERIFY(splitter.add("\r1%\r100%\x1b[3", 1).empty());
        const std::vector<StampedLine> lines = splitter.add("1m done\x1b[0m\r\n\nnext", 2);
        QCOMPARE(lines.size(), 1U);
        QCOMPARE(lines.front().text, "100% done");
        QCOMPARE(lines.front().time, 1);
        QCOMPARE(splitter.add("\n", 3).at(0).text, "next");
    }

    void theJobsGpusFollowCuda()
    {
        QString listing = u"GPU 0: A (UUID: GPU-aa)\nGPU 1: A (UUID: GPU-bb)\nGPU 2: A (UUID: GPU-cc)\n"_s;
        const auto chosen = [&](const QString& variables) {
            const VisibleGpus visible =
                visibleNvidiaGpus([&](const QString&) { return listing; }, variablesOf(variables));
            QString text;
            for (const TaskGpu& gpu : visible.gpus.value_or(std::vector<TaskGpu>()))
                text += QString::number(gpu.index);
            return visible.doubt.isEmpty() ? text : text + u'?';
        };
        QCOMPARE(chosen({}), u"012"_s);
        QCOMPARE(chosen(u"CUDA_VISIBLE_DEVICES="_s), QString());
        QCOMPARE(chosen(u"CUDA_VISIBLE_DEVICES=2,0,-1,1"_s), u"20"_s);
        listing.replace(u"2: A"_s, u"2: B"_s);
        QCOMPARE(chosen(u"CUDA_VISIBLE_DEVICES=0"_s), u"012?"_s);
        QCOMPARE(chosen(u"CUDA_VISIBLE_DEVICES=0 CUDA_DEVICE_ORDER=PCI_BUS_ID"_s), u"0"_s);
        QCOMPARE(chosen(u"CUDA_VISIBLE_DEVICES=GPU-b"_s), u"1"_s);
        listing += u"  MIG 1g.10gb     Device  0: (UUID: MIG-dd)\n  MIG 1g.10gb     Device  1: (UUID: MIG-ee)\n"_s;
        QCOMPARE(chosen(u"CUDA_VISIBLE_DEVICES=MIG-ee"_s), u"2?"_s);
    }

    void onlyALaunchHasTasks()
    {
        const QString step = u"SLURM_JOB_ID=12 SLURM_STEP_ID=3 SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=1"_s;
        QCOMPARE(launchOf(variablesOf(step)).name, u"slurm-12.3-run"_s);
        QCOMPARE(launchOf(variablesOf(step + u" SLURM_PTY_PORT=9"_s)).taskCount, 1);
        QCOMPARE(launchOf(variablesOf(u"SLURM_JOB_ID=12 SLURM_NTASKS=4 SLURM_PROCID=0"_s)).taskCount, 1);
        QCOMPARE(launchOf(variablesOf(step + u" OMPI_COMM_WORLD_SIZE=8 OMPI_COMM_WORLD_RANK=5"_s)).task, 5);
    }

    void theRunIsTheJobsStretchOnItsGpus()
    {
        const Scratch folder;
        Task task = tenSeconds();
        writeTask(folder, u"run1"_s, task);
        Workspace workspace = workspaceFrom({folder.path()}, {.log = LogOptions{.timeZone = u"Asia/Tokyo"_s}});
        QCOMPARE(onlySummary(workspace).duration, 10.0);
        QVERIFY(onlySummary(workspace).completeness.isComplete());
        QVERIFY(isNearJoules(workspace, 4200));
        cutRuns(workspace, {Range{2, 6}}, CutEnds::Exact);
        QVERIFY(isNearJoules(workspace, 2000));
        // Where the job ends at full power, the readings alone would give 5% less.
        task.end = qint64(noon + 14) * 1'000'000'000;
        writeTask(folder, u"run1"_s, task);
        QVERIFY(isNearJoules(workspaceFrom({folder.path()}), 2000));
    }

    void aFolderOfVersion1StillOpens()
    {
        // The second of two GPUs at 200 W, a package at 40 W, and its memory at 10 W.
        const Workspace workspace = workspaceOfData({u"recorded/stand_ins"_s});
        QCOMPARE(onlySummary(workspace).duration.value_or(0), 4.801351);
        QVERIFY(isNearJoules(workspace, 250 * 4.801351));
        QVERIFY(onlySummary(workspace).completeness.isComplete());
    }

    void nodesAreOneJobAndNeedAllTasks()
    {
        const Scratch folder;
        writeTask(folder, u"slurm-1.0-run1"_s, tenSeconds(0, 2));
        QVERIFY(onlySummary(workspaceFrom({folder.path()})).completeness.energyDoubt.contains(u"1 of the job's 2"));
        writeTask(folder, u"slurm-1.0-run1"_s, tenSeconds(1, 2));
        const Workspace workspace = workspaceFrom({folder.path()});
        QVERIFY(isNearJoules(workspace, 8400));
        QVERIFY(onlySummary(workspace).completeness.isComplete());
        QCOMPARE(workspace.runs.front().run->samplers.at(1).host, u"node1"_s);
    }

    void recordingsMergeJoinAndTakeEvents()
    {
        const JobFolder folder;
        writeTask(folder, u"a/run1"_s, tenSeconds());
        writeTask(folder, u"b/run1"_s, tenSeconds(1));
        folder.write(u"a/events.csv"_s, eventRows({{11, "solve"}, {17, "write"}}));
        QCOMPARE(workspaceFrom({folder.path()}).runs.size(), 2U);
        QVERIFY(isNearJoules(workspaceFrom({folder.path()}, {.merge = true}), 8400));
        QCOMPARE(phaseNamed(folder.summary(u"a"_s), u"solve"_s)[u"duration_s"].toDouble(), 6.0);
        QCOMPARE(folder.summary(u"a --metric power"_s)[u"duration_s"].toDouble(), 10.0);
        folder.write(u"cpu.csv"_s, meterTable("cpu_w", 50, 22));
        QCOMPARE(folder.summary(u"--join a cpu.csv"_s)[u"samplers"].toArray().size(), 2);
    }

    void workspacesKeepTheJob()
    {
        const Scratch folder;
        writeTask(folder, u"run/run1"_s, tenSeconds());
        const Workspace workspace = workspaceFrom({folder.path(u"run"_s)});
        saveWorkspace(workspace, folder.path(u"linked.hwsw"_s), false);
        saveWorkspace(workspace, folder.path(u"embedded.hwsw"_s), true);
        QVERIFY(isNearJoules(openWorkspace(folder.path(u"linked.hwsw"_s)).workspace, 4200));
        QVERIFY(QDir(folder.path(u"run"_s)).removeRecursively());
        QVERIFY(isNearJoules(openWorkspace(folder.path(u"embedded.hwsw"_s)).workspace, 4200));
    }

    void followingSeesTheJobGrowAndEnd()
    {
        const Scratch folder;
        Task running = tenSeconds();
        running.end.reset();
        writeTask(folder, u"run1"_s, running, 13);
        const LoadOptions options{.growing = std::make_shared<GrowingFiles>(true)};
        Workspace workspace = workspaceFrom({folder.path()}, options);
        workspace.loadOptions = options;
        const auto grow = [&](const Task& task, double seconds) {
            writeTask(folder, u"run1"_s, task, seconds);
            workspace.replaceRuns(readWhatHasGrown(workspace));
            return std::round(onlySummary(workspace).duration.value_or(0));
        };
        QCOMPARE(grow(running, 16), 6.0);
        QVERIFY(!onlySummary(workspace).completeness.isComplete());
        QCOMPARE(grow(tenSeconds(), 22), 10.0);
        QVERIFY(onlySummary(workspace).completeness.isComplete());
    }
};

HWS_TEST_SUITE(RecordingTest)
#include "recording_test.moc"

#include "core/opening/recorded/recorded_job.h"

#include "core/opening/one_clock.h"
#include "core/opening/read.h"
#include "core/opening/recorded/recorded_node.h"

#include <QDir>

#include <map>
#include <set>

namespace hws {
namespace {

QString recordingOfLog(const std::vector<Run>& log)
{
    return RecordedName::of(log.front().sources.front().path).value_or(RecordedName()).recording;
}

std::vector<Task> readTasks(Source& source, LoadProgress* progress)
{
    QStringList paths;
    for (const Source& companion : source.companions) {
        if (RecordedName::of(companion.path).value_or(RecordedName()).part == RecordedName::taskPart)
            paths << companion.path;
    }
    std::vector<Task> tasks;
    for (const QString& path : std::as_const(paths))
        tasks.push_back(parseTask(openCompanion(source, path, progress).readAll(), path));
    if (!std::ranges::all_of(tasks, &Task::isClosed))
        addLateOutput(source);
    return tasks;
}

/// Empty where it has ended well.
QString failureOf(const Task& task)
{
    const QString subject = task.count > 1 ? u"task %1 of the job"_s.arg(task.number) : u"the job"_s;
    if (!task.end)
        return subject + u" has no end: it is still running, or its recording was cut off"_s;
    if (task.signal != 0)
        return subject + u" was ended by signal %1"_s.arg(task.signal);
    return task.exitCode != 0 ? subject + u" failed with exit code %1"_s.arg(task.exitCode) : QString();
}

void judgeTasks(Run& job, const std::vector<Task>& tasks)
{
    const auto loggersOf = [](const Task& task) {
        std::set<QString> loggers;
        for (const TaskLog& log : task.logs)
            loggers.insert(log.logger);
        return loggers;
    };
    Completeness& completeness = job.statedCompleteness;
    for (const Task& task : tasks) {
        if (const QString failure = failureOf(task); !failure.isEmpty())
            completeness.doubtBoth(failure);
        for (const QString& doubt : task.doubts)
            completeness.doubtEnergy(doubt);
        if (loggersOf(task) != loggersOf(tasks.front()))
            completeness.doubtEnergy(u"%1 ran other loggers than %2"_s.arg(task.host, tasks.front().host));
        job.notes += task.notes;
    }
    job.notes.removeDuplicates();
    if (const int count = tasks.front().count; std::ssize(tasks) < count)
        completeness.doubtBoth(u"only %1 of the job's %2 tasks were recorded"_s.arg(tasks.size()).arg(count));
}

Run jobOfTasks(std::vector<Task> tasks, std::vector<std::vector<Run>> logs, const QString& recording)
{
    std::erase_if(tasks, [](const Task& task) { return !task.start; });
    if (tasks.empty())
        throw Error(recording, 0, u"the job of this recording has not started"_s);
    Run job{
        .label = QFileInfo(recording).absoluteDir().dirName(), .kind = logs.front().front().kind, .isOnOneClock = true};
    job.facts.push_back({u"job"_s, u"program"_s, tasks.front().program});
    if (const auto& first = tasks.front(); tasks.size() == 1 && first.end)
        job.facts.push_back(
            {u"job"_s, u"exit_status"_s, QString::number(first.signal != 0 ? 128 + first.signal : first.exitCode)});
    judgeTasks(job, tasks);

    const qint64 start = *std::ranges::min(tasks, {}, &Task::start).start;
    RecordedLogs samplers;
    for (std::vector<Run>& runs : logs) {
        const RecordedName name = *RecordedName::of(runs.front().sources.front().path);
        for (Run& run : runs) {
            putOnClockOfJob(run, start);
            std::ranges::move(std::exchange(run.samplers, {}), std::back_inserter(samplers[{name.part, name.task}]));
        }
        if (runs.front().kind != job.kind)
            job.kind = u"joined"_s;
        absorb(job, std::move(runs.front()));
    }
    QStringList hosts;
    std::map<QString, std::vector<Task>> tasksOfHosts;
    for (Task& task : tasks) {
        if (!tasksOfHosts.contains(task.host))
            hosts << task.host;
        tasksOfHosts[task.host].push_back(std::move(task));
    }
    for (int node = 0; node < hosts.size(); ++node) {
        for (Sampler& sampler : devicesOfNode(tasksOfHosts[hosts[node]], samplers, start, job.statedCompleteness)) {
            sampler.host = hosts[node];
            sampler.device.rank = hosts.size() > 1 ? std::optional(node) : std::nullopt;
            job.samplers.push_back(std::move(sampler));
        }
    }
    if (job.samplers.empty())
        throw Error(recording, 0,
                    u"no device that the job could use has samples of its time; open the logs themselves"_s);
    return job;
}

} // namespace

bool assembleRecordings(std::vector<std::vector<Run>>& parts, LoadProgress* progress)
{
    bool hasAny = false;
    for (size_t index = 0; index < parts.size(); ++index) {
        std::vector<Task> tasks = readTasks(parts[index].front().sources.front(), progress);
        const QString recording = tasks.empty() ? QString() : recordingOfLog(parts[index]);
        if (recording.isEmpty())
            continue;
        const auto first = parts.begin() + qsizetype(index);
        const auto end = std::stable_partition(
            first, parts.end(), [&](const std::vector<Run>& log) { return recordingOfLog(log) == recording; });
        Run job =
            jobOfTasks(std::move(tasks), {std::make_move_iterator(first), std::make_move_iterator(end)}, recording);
        parts.erase(first + 1, end);
        parts[index].clear();
        parts[index].push_back(std::move(job));
        hasAny = true;
    }
    return hasAny;
}

} // namespace hws

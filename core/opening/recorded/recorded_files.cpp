#include "core/opening/recorded/recorded_files.h"

#include "core/opening/plan.h"
#include "core/recording/task_file.h"

#include <QDateTime>
#include <QDir>

#include <map>
#include <thread>

namespace hws {

std::vector<RecordedFiles> takeRecordings(QStringList& names, const QString& folder)
{
    const QDir place(folder);
    std::vector<RecordedFiles> recordings;
    std::map<QString, size_t> positions;
    for (const QString& file : std::as_const(names)) {
        const std::optional<RecordedName> name = RecordedName::of(file);
        if (name && name->part == RecordedName::taskPart &&
            positions.emplace(name->recording, recordings.size()).second)
            recordings.push_back({place.filePath(name->recording)});
    }
    names.removeIf([&](const QString& file) {
        const std::optional<RecordedName> name = recordings.empty() ? std::nullopt : RecordedName::of(file);
        if (!name || !positions.contains(name->recording))
            return false;
        RecordedFiles& files = recordings[positions[name->recording]];
        const QFileInfo info(place.filePath(file));
        // A full disk leaves empty files, and the output is for its own user alone.
        if (info.size() == 0)
            return true;
        if (name->part == RecordedName::taskPart)
            files.tasks << info.filePath();
        else if (name->part != RecordedName::outputPart)
            files.logs << info.filePath();
        else if (info.isReadable())
            files.outputs = files.outputs.mid(0, 1) << info.filePath();
        return true;
    });
    return recordings;
}

std::optional<RecordedFiles> recordingOfTask(const QString& path)
{
    const QFileInfo file(path);
    const std::optional<RecordedName> name = RecordedName::of(file.fileName());
    if (!name || name->part != RecordedName::taskPart || !file.isFile())
        return std::nullopt;
    QStringList names = file.dir().entryList(QDir::Files, QDir::Unsorted);
    names.removeIf([&](const QString& each) { return !each.startsWith(name->recording + u".task"_s); });
    std::ranges::sort(names, naturalLess);
    const std::vector<RecordedFiles> found = takeRecordings(names, file.path());
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<PlannedFile> plannedLogs(const RecordedFiles& files, const LoadOptions& options)
{
    std::vector<PlannedFile> logs;
    for (const QString& path : files.tasks.isEmpty() ? QStringList() : files.logs) {
        LogOptions log = options.logOptionsOf(path);
        for (const QString& output : files.outputs)
            log.eventFiles.push_back({output});
        logs.push_back({Source{.path = path, .log = std::move(log)}, nullptr, false});
    }
    for (const QString& task : logs.empty() ? QStringList() : files.tasks)
        logs.front().source.companions.push_back({.path = task});
    return logs;
}

void waitForStartingJobs(const QString& folder, LoadProgress* progress)
{
    // The file is empty while the loggers start, and the slowest of them then needs two seconds for two rows.
    const auto isStarting = [](const QFileInfo& task) {
        const qint64 age = task.lastModified().msecsTo(QDateTime::currentDateTimeUtc());
        if (task.size() == 0)
            return age >= 0 && age < 30'000;
        QFile file(task.filePath());
        return age >= 0 && age < 2000 && file.open(QIODevice::ReadOnly) && !file.readAll().contains("\nend ");
    };
    while (std::ranges::any_of(QDir(folder).entryInfoList({u"*.hwsjob"_s}, QDir::Files), isStarting)) {
        throwIfStopped(progress);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

void addLateOutput(Source& log)
{
    const std::optional<RecordedFiles> files =
        log.embedded.isEmpty() ? recordingOfTask(log.companions.front().path) : std::nullopt;
    for (const QString& output : files ? files->outputs : QStringList()) {
        if (std::ranges::count(log.log.eventFiles, output, &EventFile::path) == 0)
            log.log.eventFiles.push_back({output});
    }
}

} // namespace hws

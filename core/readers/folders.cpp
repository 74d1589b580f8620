#include "core/readers/folders.h"

#include <QDir>
#include <QFileInfo>

#include <filesystem>
#include <map>
#include <set>

namespace hws {
namespace {

/// In natural order, without hidden files. QDir would pass over a broken link or a name that is no UTF-8 in silence,
/// and the ranks after it would then be numbered wrongly.
QStringList fileNamesIn(const QDir& folder)
{
    namespace fs = std::filesystem;
    QStringList names;
    try {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.filesystemPath())) {
            const QString name = QFile::decodeName(entry.path().filename().string().c_str());
            std::error_code unreachable;
            if (!name.startsWith(u'.') && (entry.is_regular_file(unreachable) || !entry.exists(unreachable)))
                names.append(name);
        }
    } catch (const fs::filesystem_error& error) {
        throw Error(folder.path(), 0, u"the folder cannot be read: "_s + qt_error_string(error.code().value()));
    }
    if (names.isEmpty())
        throw Error(folder.path(), 0, u"the folder holds no files; name the folder that has the recordings"_s);
    std::ranges::sort(names, naturalLess);
    return names;
}

/// Empty, or cut before the first key by which a recording is known.
bool mayBeCutRecording(const FileJob& job)
{
    constexpr qint64 upToTheFirstKey = 28;
    return job.source.size < upToTheFirstKey;
}

} // namespace

std::vector<FileJob> listFiles(const QStringList& paths, LoadResult& result)
{
    std::vector<FileJob> jobs;
    for (const QString& path : paths) {
        if (path == standardInputPath || !QFileInfo(path).isDir()) {
            jobs.push_back({.source = Source{.path = path}});
            continue;
        }
        try {
            const QDir folder(path);
            for (const QString& name : fileNamesIn(folder))
                jobs.push_back({.source = Source{.path = folder.filePath(name)}, .folder = path});
        } catch (const Error& error) {
            result.errors.push_back(error);
        }
    }
    return jobs;
}

void dropForeignFiles(std::vector<FileJob>& jobs, LoadResult& result)
{
    const auto isForeign = [](const FileJob& job) { return job.isForeign && !job.folder.isEmpty(); };
    if (std::ranges::none_of(jobs, isForeign))
        return;
    std::map<QString, std::set<QString>> suffixesOfRecordings;
    for (const FileJob& job : jobs) {
        if (!job.isForeign)
            suffixesOfRecordings[job.folder].insert(QFileInfo(job.source.path).suffix());
    }
    std::map<QString, QStringList> skipped;
    std::erase_if(jobs, [&](const FileJob& job) {
        if (!isForeign(job))
            return false;
        if (job.isOwnOutput && !suffixesOfRecordings[job.folder].empty())
            return true;
        const QFileInfo file(job.source.path);
        if (!suffixesOfRecordings[job.folder].contains(file.suffix()) || !mayBeCutRecording(job))
            skipped[job.folder].append(file.fileName());
        else if (job.source.job.isEmpty())
            result.warnings.push_back({WarningKind::Unreadable, 0, job.error->message(), job.source.path});
        else
            return false;
        return true;
    });
    for (const auto& [folder, names] : skipped) {
        if (suffixesOfRecordings[folder].empty())
            result.errors.emplace_back(folder, 0, u"the folder holds no recording, only "_s + listText(names));
        else
            result.warnings.push_back(
                {WarningKind::Ignored, 0, u"left out as empty or no recording: "_s + listText(names), folder});
    }
}

} // namespace hws

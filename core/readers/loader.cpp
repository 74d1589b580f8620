#include "core/readers/loader.h"

#include "core/model/parallel.h"
#include "core/readers/job_options.h"
#include "core/readers/reader.h"

#include <QDir>
#include <QFileInfo>

#include <filesystem>
#include <set>

namespace hws {
namespace {

/// No reader knows the file. Within a folder that is no failure.
class ForeignFile : public Error
{
public:
    using Error::Error;
};

struct FileJob {
    Source source;
    /// The folder that the user named, where the file was found in one.
    QString folder;
    std::vector<Run> runs;
    std::optional<Error> error;
    bool isForeign = false;
};

QString whyUnknown(const QByteArray& head)
{
    if (head.trimmed().isEmpty())
        return u"the file is empty; a job that is killed before its dump leaves no samples"_s;
    if (head.startsWith("\x1F\x8B"))
        return u"the file is compressed with gzip; unpack it first"_s;
    if (head.startsWith("\xFF\xFE") || head.startsWith("\xFE\xFF"))
        return u"the file is saved as UTF-16; save it as UTF-8"_s;
    QStringList kinds;
    for (const Reader& reader : readers())
        kinds.append(QString::fromUtf8(reader.description));
    const QString last = kinds.takeLast();
    return u"%1; open %2 or %3"_s.arg(head.contains('\0') ? u"this is a binary file, and no recording"_s
                                                          : u"this is no recording"_s,
                                      kinds.join(u", "_s), last);
}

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

Input openSource(Source& source, LoadProgress* progress)
{
    if (source.embedded.isEmpty())
        return Input::open(source.path, progress);
    const QByteArray contents = qUncompress(source.embedded);
    if (contents.isEmpty())
        throw Error(
            source.path, 0,
            u"the copy inside the workspace file is damaged, or too large for the memory; open the recording itself"_s);
    return Input::fromBytes(source.path, contents, progress);
}

void readFile(FileJob& job, LoadOptions options, LoadProgress* progress)
{
    // Merging numbers the ranks anew.
    if (!job.source.job.isEmpty())
        options.ranks.clear();
    try {
        Input input = openSource(job.source, progress);
        job.runs = readRuns(input, [&](Sampler& sampler) { releaseUnwanted(sampler, options); });
        for (Run& run : job.runs)
            run.sources = {job.source};
    } catch (const ForeignFile& error) {
        job.error = error;
        job.isForeign = true;
    } catch (const Error& error) {
        job.error = error;
        // A name that leads to no file may have been a recording, just as an empty file may.
        job.isForeign = !job.folder.isEmpty() && !QFileInfo::exists(job.source.path);
    } catch (const std::bad_alloc&) {
        job.error =
            Error(job.source.path, 0,
                  u"there is not enough memory to read it; raise the limit, or open a part with --rank or --metric"_s);
    }
}

/// Empty, or cut before the first key by which a recording is known.
bool mayBeCutRecording(const FileJob& job)
{
    constexpr qint64 upToTheFirstKey = 28;
    return job.source.size < upToTheFirstKey;
}

/// Files of a folder that are no recordings give one warning for the folder, and an error if there is nothing else.
/// A stub with the suffix of the recordings beside it is a run or a rank that was lost, and is named by itself.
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

/// A job with a rank that cannot be read gives no run: the other ranks would be numbered wrongly.
void collectRuns(std::span<FileJob> files, std::vector<Run>& runs, LoadResult& result)
{
    std::vector<std::vector<Run>> parts;
    for (FileJob& file : files) {
        if (file.error)
            result.errors.push_back(*file.error);
        else
            parts.push_back(std::move(file.runs));
    }
    if (parts.size() != files.size())
        return;
    try {
        std::vector<Run> collected =
            files.front().source.job.isEmpty() ? std::move(parts.front()) : mergeRanks(std::move(parts));
        for (Run& run : collected) {
            if (run.occurrence > 1)
                run.label += u" #%1"_s.arg(run.occurrence);
            runs.push_back(std::move(run));
        }
    } catch (const Error& error) {
        result.errors.push_back(error);
    }
}

LoadResult loadFiles(std::vector<FileJob> jobs, const LoadOptions& options, LoadProgress* progress, LoadResult result)
{
    parallelFor(jobs.size(), [&](size_t index) {
        Source& source = jobs[index].source;
        if (source.embedded.isEmpty()) {
            const Source now = Source::at(source.path);
            source.size = now.size;
            source.modified = now.modified;
        }
        if (progress)
            progress->bytesTotal += source.size;
    });
    parallelFor(jobs.size(), [&](size_t index) { readFile(jobs[index], options, progress); });
    dropForeignFiles(jobs, result);

    std::vector<Run> runs;
    for (size_t first = 0, end = 0; first < jobs.size(); first = end) {
        const QString& job = jobs[first].source.job;
        for (end = first + 1; end < jobs.size() && !job.isEmpty() && jobs[end].source.job == job;)
            ++end;
        collectRuns(std::span(jobs).subspan(first, end - first), runs, result);
    }
    try {
        narrowRuns(runs, options);
    } catch (const Error& error) {
        result.errors.push_back(error);
        return result;
    }
    for (Run& run : runs) {
        assignNodes(run, options.ranksPerNode);
        result.runs.push_back(std::make_shared<const Run>(std::move(run)));
    }
    return result;
}

} // namespace

std::vector<Run> readRuns(Input& input, const TrimSampler& trim)
{
    const auto knowsHead = [&](const Reader& each) { return each.recognises(input.head()); };
    auto reader = std::ranges::find_if(readers(), knowsHead);
    // A program may print a lot into a log before the part that we read.
    constexpr qsizetype longestPreamble = qsizetype{64} << 20;
    if (reader == readers().end() && !input.head().contains('\0') && input.extendHead(longestPreamble))
        reader = std::ranges::find_if(readers(), knowsHead);
    if (reader == readers().end())
        throw ForeignFile(input.path(), 0, whyUnknown(input.head()));
    std::vector<Run> runs = reader->read(input, trim);
    const QFileInfo file(input.path());
    int occurrence = 0;
    for (Run& run : runs) {
        run.label = file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
        run.occurrence = ++occurrence;
        for (Warning& warning : run.warnings)
            warning.file = input.path();
    }
    return runs;
}

LoadResult loadPaths(const QStringList& paths, const LoadOptions& options, LoadProgress* progress)
{
    LoadResult result;
    std::vector<FileJob> jobs;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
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
    if (options.merge && !jobs.empty()) {
        std::ranges::stable_sort(jobs, naturalLess, [](const FileJob& job) { return job.source.path; });
        const QString key = QFileInfo(jobs.front().source.path).absoluteFilePath();
        for (FileJob& job : jobs)
            job.source.job = key;
    }
    return loadFiles(std::move(jobs), options, progress, std::move(result));
}

LoadResult loadSources(const std::vector<Source>& sources, const LoadOptions& options, LoadProgress* progress)
{
    std::vector<FileJob> jobs;
    jobs.reserve(sources.size());
    LoadResult result;
    for (const Source& source : sources) {
        // Reading a pipe again would wait for ever.
        const QFileInfo file(source.path);
        if (source.embedded.isEmpty() && file.exists() && !file.isFile())
            result.errors.emplace_back(source.path, 0, u"this is no ordinary file, so it cannot be read again"_s);
        else
            jobs.push_back({.source = source});
    }
    return loadFiles(std::move(jobs), options, progress, std::move(result));
}

} // namespace hws

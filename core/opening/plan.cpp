#include "core/opening/plan.h"

#include "core/opening/growing/growing_files.h"
#include "core/readers/reader.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

namespace hws {
namespace {

using FileKind = LookedFile::Kind;

/// The files of one folder, sorted into those that hold its runs and the rest.
class FolderChoice
{
public:
    FolderChoice(const LookedInput& folder, const LoadOptions& options)
    {
        FileKind best = FileKind::UntimedTable;
        QSet<QString> paths;
        for (const LookedFile& file : folder.files) {
            best = std::min(best, file.kind);
            paths.insert(file.path);
        }
        const FileKind worst = options.join ? std::max(best, FileKind::Log) : best;
        for (const LookedFile& file : folder.files) {
            const QString unpacked = withoutCompressionSuffix(file.path);
            const bool isPackedCopy = unpacked != file.path && paths.contains(unpacked);
            if (isGivenAsEvents(file.path, options))
                continue;
            (file.kind <= worst && !isPackedCopy ? m_taken : m_others).push_back(&file);
        }
        for (const LookedFile* file : m_taken) {
            m_suffixes.insert(suffixOf(file->path));
            m_patterns.insert(patternOf(file->path));
        }
    }

    const std::vector<const LookedFile*>& taken() const { return m_taken; }
    const std::vector<const LookedFile*>& others() const { return m_others; }

    /// Whether a file that cannot be read is named like those that are taken, and so was probably meant to be one of
    /// them.
    bool isLost(const LookedFile& file) const
    {
        const bool isNumbered = patternOf(file.path) != QFileInfo(withoutCompressionSuffix(file.path)).fileName();
        if (file.kind == FileKind::Foreign)
            return !file.problem.isEmpty() && isNumbered && m_patterns.contains(patternOf(file.path));
        return file.kind == FileKind::Stub && m_suffixes.contains(suffixOf(file.path));
    }

private:
    static bool isGivenAsEvents(const QString& path, const LoadOptions& options)
    {
        return std::ranges::any_of(options.log.eventFiles,
                                   [&](const EventFile& events) { return QFileInfo(events.path) == QFileInfo(path); });
    }
    static QString suffixOf(const QString& path) { return QFileInfo(withoutCompressionSuffix(path)).suffix(); }
    static QString patternOf(const QString& path)
    {
        return QFileInfo(withoutCompressionSuffix(path)).fileName().removeIf([](QChar each) { return each.isDigit(); });
    }

    std::vector<const LookedFile*> m_taken;
    std::vector<const LookedFile*> m_others;
    QSet<QString> m_suffixes;
    QSet<QString> m_patterns;
};

std::vector<PlannedFile> filesOfFolder(Plan& plan, const LookedInput& folder, const LoadOptions& options)
{
    const FolderChoice choice(folder, options);
    QStringList skipped;
    for (const LookedFile* file : choice.others()) {
        // A job without one of its files would be too small, and its later ranks numbered wrongly.
        if (choice.isLost(*file) && (options.merge || options.join))
            plan.errors.emplace_back(file->path, 0, file->problem);
        else if (choice.isLost(*file))
            plan.warnings.push_back({WarningKind::Unreadable, 0, file->problem, file->path});
        else if (file->kind != FileKind::OwnOutput || choice.taken().empty())
            skipped << QFileInfo(file->path).fileName();
    }
    if (choice.taken().empty())
        plan.errors.emplace_back(folder.path, 0, u"the folder holds no recording, only "_s + listText(skipped));
    else if (!skipped.isEmpty())
        plan.warnings.push_back(
            {WarningKind::Ignored, 0, u"left out as empty or no recording: "_s + listText(skipped), folder.path});
    std::vector<PlannedFile> files;
    for (const LookedFile* file : choice.taken())
        files.push_back({Source{.path = file->path}, file->reader, false});
    return files;
}

/// A file that is read along with another gives no run of its own.
void dropCompanions(std::vector<PlannedFile>& files)
{
    QStringList paths;
    for (const PlannedFile& file : files)
        paths << file.source.path;
    for (const Reader& reader : readers()) {
        if (reader.isCompanion)
            std::erase_if(files, [&](const PlannedFile& file) { return reader.isCompanion(file.source.path, paths); });
    }
}

std::optional<Error> fileGivenTwice(const std::vector<PlannedFile>& files)
{
    QSet<QString> seen;
    for (const PlannedFile& file : files) {
        const QString canonical = QFileInfo(file.source.path).canonicalFilePath();
        if (seen.contains(canonical) && !canonical.isEmpty())
            return Error(file.source.path, 0, u"it is given twice, and would count twice; name it once"_s);
        seen.insert(canonical);
    }
    return std::nullopt;
}

} // namespace

void addToPlan(Plan& plan, const std::vector<LookedInput>& inputs, Repeat repeat, const LoadOptions& options)
{
    const size_t errorsBefore = plan.errors.size();
    std::vector<PlannedFile> files;
    for (const LookedInput& input : inputs) {
        if (input.error)
            plan.errors.push_back(*input.error);
        else if (input.isFolder)
            std::ranges::move(filesOfFolder(plan, input, options), std::back_inserter(files));
        else
            files.push_back({Source{.path = input.path}});
    }
    dropCompanions(files);
    for (PlannedFile& file : files)
        file.source.log = options.logOptionsOf(file.source.path);
    if (!options.merge && !options.join) {
        for (PlannedFile& file : files)
            plan.runs.push_back({{std::move(file)}, repeat});
        return;
    }

    if (const std::optional<Error> twice = fileGivenTwice(files))
        plan.errors.push_back(*twice);
    if (plan.errors.size() > errorsBefore || files.empty())
        return;
    if (options.merge)
        std::ranges::stable_sort(files, naturalLess, [](const PlannedFile& file) { return file.source.path; });
    const QString job = QFileInfo(files.front().source.path).absoluteFilePath();
    for (PlannedFile& file : files) {
        file.source.job = job;
        file.source.isJoined = options.join;
    }
    const bool isNamedByFolder = options.join && inputs.front().isFolder;
    plan.runs.push_back({std::move(files), repeat,
                         isNamedByFolder ? QDir(QDir(inputs.front().path).absolutePath()).dirName() : QString()});
}

Plan planOfSources(const std::vector<Source>& sources, const LoadOptions& options)
{
    Plan plan;
    for (const Source& source : sources) {
        // Reading a pipe again would wait for ever.
        const QFileInfo file(source.path);
        const bool isPipe = source.path == standardInputPath || (file.exists() && !file.isFile());
        if (source.embedded.isEmpty() && isPipe && !(options.growing && options.growing->holdsPipe(source.path))) {
            plan.errors.emplace_back(source.path, 0, u"this is no ordinary file, so it cannot be read again"_s);
            continue;
        }
        if (source.job.isEmpty() || plan.runs.empty() || plan.runs.back().files.front().source.job != source.job)
            plan.runs.emplace_back();
        plan.runs.back().files.push_back({source});
    }
    return plan;
}

} // namespace hws

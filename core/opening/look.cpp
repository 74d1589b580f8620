#include "core/opening/look.h"

#include "core/model/parallel.h"
#include "core/opening/bystanders.h"
#include "core/readers/events_file.h"
#include "core/readers/loggers/log_preview.h"
#include "core/readers/program_log/log_reader.h"
#include "core/readers/read_runs.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

#include <atomic>
#include <filesystem>

namespace hws {
namespace {

using Kind = LookedFile::Kind;

/// The names in a folder, in natural order and without the hidden ones.
struct Listing {
    QStringList files;
    QStringList folders;
    /// A link to a folder that is listed too, or that holds this one, would count its runs twice.
    QStringList repeatingLinks;
};

/// Shared by all folders below one input.
struct Search {
    const LoadOptions& options;
    LoadProgress* progress = nullptr;
    QString top;
    std::atomic<qint64> entries = 0;
};

class TooManyFiles : public Error
{
public:
    using Error::Error;
};

void setRepeatingLinksAside(Listing& listing, const QDir& folder)
{
    const QString own = folder.canonicalPath() + u'/';
    QSet<QString> targets;
    listing.folders.removeIf([&](const QString& name) {
        const QFileInfo entry(folder.filePath(name));
        if (!entry.isSymLink())
            return false;
        const QString target = QDir::cleanPath(entry.canonicalFilePath()) + u'/';
        const bool repeats = own.startsWith(target) || target.startsWith(own) || targets.contains(target);
        targets.insert(target);
        if (repeats)
            listing.repeatingLinks << name;
        return repeats;
    });
}

/// QDir would pass over a broken link or a name that is no UTF-8 in silence, and the ranks after it would then be
/// numbered wrongly.
Listing listingOf(const QDir& folder, Search& search)
{
    namespace fs = std::filesystem;
    constexpr qint64 mostEntries = 200'000;
    Listing listing;
    try {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.filesystemPath())) {
            if (++search.entries > mostEntries)
                throw TooManyFiles(
                    search.top, 0,
                    u"it holds over %1 files; name a folder further down"_s.arg(fixedNumber(mostEntries, 0)));
            const QString name = QFile::decodeName(entry.path().filename().string().c_str());
            std::error_code unreachable;
            if (name.startsWith(u'.'))
                continue;
            if (entry.is_regular_file(unreachable) || !entry.exists(unreachable))
                listing.files << name;
            else if (entry.is_directory(unreachable))
                listing.folders << name;
        }
    } catch (const fs::filesystem_error& error) {
        throw Error(folder.path(), 0, u"the folder cannot be read: "_s + qt_error_string(error.code().value()));
    }
    if (listing.files.isEmpty() && listing.folders.isEmpty())
        throw Error(folder.path(), 0, u"the folder holds no files; name the folder that has the recordings"_s);
    std::ranges::sort(listing.files, naturalLess);
    std::ranges::sort(listing.folders, naturalLess);
    setRepeatingLinksAside(listing, folder);
    return listing;
}

void lookIntoTable(LookedFile& file, const QByteArray& head, const LoadOptions& options)
{
    const std::optional<LogPreview> preview = previewLog(head, options.log);
    const bool isTimed = preview && (preview->header.firstStamp || options.log.interval ||
                                     options.answers.contains(preview->header.signature()));
    file.kind = isTimed ? Kind::Log : Kind::UntimedTable;
    if (!isTimed)
        return;
    file.writer = preview->header.signature();
    if (possibleMeters(preview->header.fields, options.log).empty() && !options.answers.contains(file.writer))
        file.kind = Kind::MeterlessTable;
}

LookedFile withoutRuns(const Input& input)
{
    const QString& path = input.path();
    if (isEvidentProgramLog(input.head()))
        return {.path = path, .problem = whyUnknown(input), .isProgramLog = true};
    if (looksLikeEvents(input.head()))
        return {path, Kind::Events};
    return {.path = path,
            .kind = isStub(input.head()) ? Kind::Stub : Kind::Foreign,
            .problem = whyUnknown(input),
            .isComplaint = isComplaintOfLogger(input.head())};
}

LookedFile lookInto(Input& input, const LoadOptions& options)
{
    const QString path = input.path();
    if (isOwnOutput(input.head()))
        return {path, Kind::OwnOutput};
    const auto isQuoted = [&](const Reader& each) { return each.isMerelyQuoted && each.isMerelyQuoted(input.head()); };
    if (isSourceText(path, input.head()) || std::ranges::any_of(readers(), isQuoted))
        return {path, Kind::Foreign};
    const qsizetype headSize = input.head().size();
    const Reader* reader = readerFor(input, options.log);
    if (!reader)
        return withoutRuns(input);
    LookedFile file{.path = path,
                    .kind = reader->standing == Reader::Standing::Recording ? Kind::Recording : Kind::Log,
                    .reader = input.head().size() == headSize ? reader : nullptr,
                    .writer = reader->name};
    if (reader->standing == Reader::Standing::Table)
        lookIntoTable(file, input.head(), options);
    // A job leaves much JSON behind, and only that with a time and a meter is worth a run.
    if (reader->isOfJob && file.kind > Kind::Log)
        return withoutRuns(input);
    if (reader->isOfJob && reader->isOfJob(input.head(), options.log))
        file.kind = Kind::JobsReadings;
    // The lines of a program's steps are as even as the rows of a table.
    file.isProgramLog = file.kind > Kind::Log && isEvidentProgramLog(input.head());
    return file;
}

LookedFile lookIntoFile(const QString& path, const LoadOptions& options)
{
    try {
        constexpr qint64 mostKeptBytes = 4096;
        // Its time is taken first, so that a change while it is read shows as one.
        const Source onDisk = Source::at(path);
        Input input = Input::open(path);
        LookedFile file = lookInto(input, options);
        if (file.holdsRuns() && input.sizeHint() > 0 && input.sizeHint() <= mostKeptBytes)
            file.small = {input.head(), onDisk.size, onDisk.modified};
        return file;
    } catch (const Error& error) {
        return {path, Kind::Stub, nullptr, error.message()};
    }
}

/// A program may print a table of its own before it dumps a recording. Beside other recordings, tables are not read, so
/// that has to show now.
void findRecordingsBelowTables(std::vector<LookedFile>& files)
{
    if (std::ranges::count(files, Kind::Recording, &LookedFile::kind) == 0)
        return;
    parallelFor(files.size(), [&](size_t index) {
        LookedFile& file = files[index];
        if (file.kind == Kind::Recording || !file.holdsRuns())
            return;
        try {
            if (Input input = Input::open(file.path); recordingReaderFor(input))
                file = {file.path, Kind::Recording};
        } catch (const Error&) {
            // It stays a log, because reading it will name the fault.
        }
    });
}

LookedInput lookIntoFolder(const QString& path, int level, Search& search) // NOLINT(misc-no-recursion): two levels
{
    LookedInput input{path, true};
    const QDir folder(path);
    Listing listing;
    try {
        listing = listingOf(folder, search);
    } catch (const TooManyFiles&) {
        throw;
    } catch (const Error& error) {
        input.error = error;
    }
    input.recordings = takeRecordings(listing.files, path);
    input.files.resize(size_t(listing.files.size()));
    parallelFor(input.files.size(), [&](size_t index) {
        throwIfStopped(search.progress);
        input.files[index] = lookIntoFile(folder.filePath(listing.files.at(qsizetype(index))), search.options);
    });
    findRecordingsBelowTables(input.files);
    input.unseenFolders = listing.repeatingLinks;
    // A lone table beside several folders of runs is a list of their results.
    const auto isLog = [](const LookedFile& file) { return file.kind <= Kind::JobsReadings && !file.isProgramLog; };
    const auto logs = std::ranges::count_if(input.files, isLog);
    const auto isTable = [&](const LookedFile& file) {
        return isLog(file) &&
               (file.kind == Kind::JobsReadings || (file.reader && file.reader->standing == Reader::Standing::Table));
    };
    if (level == deepestFolderLevel || !input.recordings.empty() || logs > 1 ||
        (logs == 1 && std::ranges::none_of(input.files, isTable))) {
        input.unseenFolders += listing.folders;
        return input;
    }
    input.folders.resize(size_t(listing.folders.size()));
    parallelFor(input.folders.size(), [&](size_t index) {
        input.folders[index] = lookIntoFolder(folder.filePath(listing.folders.at(qsizetype(index))), level + 1, search);
    });
    if (std::ranges::count_if(input.folders, &LookedInput::holdsRuns) <= logs) {
        input.folders.clear();
        input.unseenFolders += listing.folders;
    }
    return input;
}

} // namespace

QString LookedInput::name() const
{
    return QDir(QDir(path).absolutePath()).dirName();
}

bool LookedInput::holdsRuns() const
{
    return !folders.empty() || !recordings.empty() || std::ranges::any_of(files, &LookedFile::holdsRuns);
}

LookedInput lookAt(const QString& path, const LoadOptions& options, LoadProgress* progress)
{
    if (const std::optional<RecordedFiles> recording = recordingOfTask(path))
        return {.path = QFileInfo(path).path(), .isFolder = true, .recordings = {*recording}};
    if (path == standardInputPath || !QFileInfo(path).isDir())
        return {path};
    if (options.growing)
        waitForStartingJobs(path, progress);
    Search search{options, progress, path};
    try {
        return lookIntoFolder(path, 0, search);
    } catch (const TooManyFiles& error) {
        return {.path = path, .isFolder = true, .error = error};
    }
}

} // namespace hws

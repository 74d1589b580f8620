#include "core/opening/look.h"

#include "core/model/parallel.h"
#include "core/opening/bystanders.h"
#include "core/readers/events_file.h"
#include "core/readers/loggers/log_preview.h"
#include "core/readers/read_runs.h"

#include <QDir>
#include <QFileInfo>

#include <filesystem>

namespace hws {
namespace {

using Kind = LookedFile::Kind;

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

Kind kindOfLog(const QByteArray& head, const Reader& reader, const LoadOptions& options)
{
    if (reader.standing == Reader::Standing::Log)
        return Kind::Log;
    const std::optional<LogPreview> preview = previewLog(head, options.log);
    const bool isTimed = preview && (preview->header.firstStamp || options.log.interval ||
                                     options.answers.contains(preview->header.signature()));
    return isTimed ? Kind::Log : Kind::UntimedTable;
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
    if (!reader && looksLikeEvents(input.head()))
        return {path, Kind::Events};
    if (!reader)
        return {path, isStub(input.head()) ? Kind::Stub : Kind::Foreign, nullptr, whyUnknown(input)};
    const Kind kind =
        reader->standing == Reader::Standing::Recording ? Kind::Recording : kindOfLog(input.head(), *reader, options);
    return {path, kind, input.head().size() == headSize ? reader : nullptr};
}

LookedFile lookIntoFile(const QString& path, const LoadOptions& options)
{
    try {
        Input input = Input::open(path);
        return lookInto(input, options);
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
        if (file.kind != Kind::Log && file.kind != Kind::UntimedTable)
            return;
        try {
            if (Input input = Input::open(file.path); recordingReaderFor(input))
                file = {file.path, Kind::Recording};
        } catch (const Error&) {
            // It stays a log, because reading it will name the fault.
        }
    });
}

} // namespace

LookedInput lookAt(const QString& path, const LoadOptions& options, LoadProgress* progress)
{
    if (path == standardInputPath || !QFileInfo(path).isDir())
        return {path};
    LookedInput input{path, true};
    try {
        const QDir folder(path);
        const QStringList names = fileNamesIn(folder);
        input.files.resize(size_t(names.size()));
        parallelFor(input.files.size(), [&](size_t index) {
            throwIfStopped(progress);
            input.files[index] = lookIntoFile(folder.filePath(names[qsizetype(index)]), options);
        });
        findRecordingsBelowTables(input.files);
    } catch (const Error& error) {
        input.error = error;
    }
    return input;
}

} // namespace hws

#include "core/opening/read.h"

#include "core/opening/growing/growing_files.h"
#include "core/opening/narrowing.h"
#include "core/readers/loggers/log_preview.h"
#include "core/readers/read_runs.h"
#include "core/recording/task_file.h"

#include <QFileInfo>

namespace hws {
namespace {

std::vector<Run> readRecordingBelowTable(const Source& source, ReadContext& context)
{
    Input again = openSource(source, nullptr);
    const Reader* reader = recordingReaderFor(again);
    return reader ? readRuns(reader, again, context) : std::vector<Run>();
}

/// A program may print a table of its own before it dumps a recording, and that table is then not what was meant.
std::vector<Run> readAnyKind(const Reader* reader, Input& input, const Source& source, ReadContext& context)
{
    const bool mayHideOne = reader && reader->standing != Reader::Standing::Recording &&
                            input.sizeHint() > input.head().size() && canBeReadAgain(source);
    if (!mayHideOne)
        return readRuns(reader, input, context);
    std::vector<Run> runs;
    try {
        runs = readRuns(reader, input, context);
    } catch (const Error&) {
        runs = readRecordingBelowTable(source, context);
        if (runs.empty())
            throw;
        return runs;
    }
    std::vector<Run> hidden = hidesRecording(runs) ? readRecordingBelowTable(source, context) : std::vector<Run>();
    return hidden.empty() ? std::move(runs) : std::move(hidden);
}

/// Returns whether the user has answered for an earlier log with this header.
bool applyAnswer(Source& source, const QByteArray& head, const LoadOptions& options)
{
    const std::optional<LogPreview> preview = options.answers.isEmpty() ? std::nullopt : previewLog(head, {});
    if (!preview || !options.answers.contains(preview->header.signature()))
        return false;
    source.log = options.answers.value(preview->header.signature()).overriddenBy(source.log);
    return true;
}

Input openPlanned(const PlannedFile& planned, Source& source, const LoadOptions& options, LoadProgress* progress)
{
    if (options.growing)
        return options.growing->open(source, progress, planned.isNamed);
    return planned.small ? Input::fromBytes(source.path, planned.small->contents, progress)
                         : openSource(source, progress);
}

void readOrThrow(const PlannedFile& planned, ReadFile& file, const LoadOptions& options, LoadProgress* progress)
{
    Source& source = file.source;
    Input input = openPlanned(planned, source, options, progress);
    const bool isAnswered = applyAnswer(source, input.head(), options);
    const auto trim = [&](Sampler& sampler) {
        releaseUnwanted(sampler, options);
        if (progress && progress->sawSampler)
            progress->sawSampler(sampler);
    };
    const auto openBeside = [&](const QString& path) -> std::optional<Input> {
        if (std::ranges::count(source.companions, path, &Source::path) == 0 && !QFileInfo(path).isFile())
            return std::nullopt;
        return openCompanion(source, path, progress);
    };
    ReadContext context{source.log, trim, openBeside};
    // --record runs its loggers in UTC, whatever zone the user's other files are in.
    if (RecordedName::of(source.path))
        context.log.timeZone = u"UTC"_s;
    // A running job may have rewritten the file since it was looked at.
    const bool isAsLooked = planned.reader && planned.reader->recognises(input.head(), source.log);
    const Reader* reader = isAsLooked ? planned.reader : readerFor(input, source.log);
    if (reader && reader->readPart) {
        file.part = locatingErrors(source.path, [&] { return reader->readPart(input); });
        file.historyReader = reader;
        return;
    }
    file.runs = readAnyKind(reader, input, source, context);
    file.usedColumns = context.usedColumns;
    file.offeredColumns = context.offeredColumns;
    for (Run& run : file.runs) {
        run.sources = {source};
        if (isAnswered)
            run.notes << u"Its columns and interval are as they were chosen for an earlier log with this header."_s;
    }
}

} // namespace

ReadFile readFile(const PlannedFile& file, LoadOptions options, LoadProgress* progress)
{
    // No rank is filtered out yet, because merging may renumber the ranks.
    if (!file.source.job.isEmpty())
        options.ranks.clear();
    // Nothing is filtered out yet, because joining needs all devices to find the duplicates.
    if (file.source.isJoined)
        options = {.answers = options.answers, .growing = options.growing};
    ReadFile read{file.source};
    try {
        readOrThrow(file, read, options, progress);
    } catch (const ForeignFile& error) {
        read.error = error;
        read.isForeign = true;
    } catch (const Error& error) {
        read.error = error;
    } catch (const std::bad_alloc&) {
        read.error =
            Error(file.source.path, 0,
                  u"there is not enough memory to read it; raise the limit, or open a part with --rank or --metric"_s);
    }
    return read;
}

Input openCompanion(Source& source, const QString& path, LoadProgress* progress)
{
    auto known = std::ranges::find(source.companions, path, &Source::path);
    if (known == source.companions.end())
        known = source.companions.insert(known, Source{.path = path});
    if (known->embedded.isEmpty())
        *known = Source::at(path);
    if (progress)
        progress->bytesTotal += known->size;
    return openSource(*known, progress);
}

} // namespace hws

#include "core/readers/file_job.h"

#include "core/readers/job_options.h"
#include "core/readers/loggers/log_preview.h"
#include "core/readers/read_runs.h"

#include "core/readers/bystanders.h"
#include "core/readers/growing/growing_files.h"
#include "core/readers/hws/hws_reader.h"
#include <QFileInfo>

namespace hws {
namespace {

/// A program may print a table of its own before it dumps a recording, and that table is then not what was meant.
std::vector<Run> readAnyKind(Input& input, const Source& source, ReadContext& context)
{
    const auto readAsRecording = [&]() -> std::vector<Run> {
        try {
            Input again = openSource(source, nullptr);
            return readRecordingRuns(again, context);
        } catch (const ForeignFile&) {
            return {};
        }
    };
    const bool mayHideOne = canBeReadAgain(source) && input.sizeHint() > input.head().size();
    try {
        std::vector<Run> runs = readRuns(input, context);
        std::vector<Run> hidden = mayHideOne && hidesRecording(runs) ? readAsRecording() : std::vector<Run>();
        return hidden.empty() ? std::move(runs) : std::move(hidden);
    } catch (const Error&) {
        std::vector<Run> hidden =
            mayHideOne && previewLog(input.head(), context.log) ? readAsRecording() : std::vector<Run>();
        if (hidden.empty())
            throw;
        return hidden;
    }
}

void readOrThrow(FileJob& job, const LoadOptions& options, LoadProgress* progress, bool onlyRecordings)
{
    Source& source = job.source;
    Input input =
        options.growing ? options.growing->open(source, progress, job.folder.isEmpty()) : openSource(source, progress);
    job.isOwnOutput = !job.folder.isEmpty() && isOwnOutput(input.head());
    if (job.isOwnOutput ||
        (!job.folder.isEmpty() && (isSourceText(source.path, input.head()) || merelyMentionsHws(input.head()))))
        throw ForeignFile(source.path, 0, u"this is no recording"_s);
    const std::optional<LogPreview> preview =
        onlyRecordings || options.answers.isEmpty() ? std::nullopt : previewLog(input.head(), {});
    const bool isAnswered = preview && options.answers.contains(preview->header.signature());
    if (isAnswered)
        source.log = options.answers.value(preview->header.signature()).overriddenBy(source.log);
    ReadContext context{source.log,
                        [&](Sampler& sampler) {
                            releaseUnwanted(sampler, options);
                            if (progress && progress->sawSampler)
                                progress->sawSampler(sampler);
                        },
                        [&](const QString& path) -> std::optional<Input> {
                            const bool isKnown =
                                std::ranges::find(source.companions, path, &Source::path) != source.companions.end();
                            return isKnown || QFileInfo(path).isFile()
                                       ? std::optional(openCompanion(source, path, progress))
                                       : std::nullopt;
                        }};
    job.runs = onlyRecordings ? readRecordingRuns(input, context) : readAnyKind(input, source, context);
    job.usedColumns = context.usedColumns;
    job.offeredColumns = context.offeredColumns;
    for (Run& run : job.runs) {
        run.sources = {source};
        if (isAnswered)
            run.notes << u"Its columns and interval are as they were chosen for an earlier log with this header."_s;
        if (job.condense)
            job.condense(run);
    }
}

} // namespace

void readFile(FileJob& job, LoadOptions options, LoadProgress* progress, bool onlyRecordings)
{
    job.error.reset();
    job.isForeign = false;
    // Merging numbers the ranks anew.
    if (!job.source.job.isEmpty())
        options.ranks.clear();
    // Joining compares the devices of the parts.
    if (job.source.isJoined)
        options = {.answers = options.answers, .growing = options.growing};
    try {
        readOrThrow(job, options, progress, onlyRecordings);
    } catch (const ForeignFile& error) {
        job.error = error;
        job.isForeign = true;
    } catch (const Error& error) {
        job.error = error;
        // A name that leads to no file may have been a recording, just as an empty file may.
        job.isForeign =
            !job.folder.isEmpty() && (!QFileInfo::exists(job.source.path) ||
                                      (onlyRecordings && withoutCompressionSuffix(job.source.path) != job.source.path));
    } catch (const std::bad_alloc&) {
        job.error =
            Error(job.source.path, 0,
                  u"there is not enough memory to read it; raise the limit, or open a part with --rank or --metric"_s);
    }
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

#include "core/opening/open_questions.h"

#include "core/readers/events_file.h"
#include "core/readers/loggers/log_preview.h"
#include "core/readers/program_log/chrome_trace.h"
#include "core/readers/program_log/log_reader.h"

#include <QSet>

namespace hws {
namespace {

QByteArray headAgain(const Source& source)
{
    try {
        return canBeReadAgain(source) ? openSource(source).head() : QByteArray();
    } catch (const Error&) {
        // It has vanished since, which the next load will say.
        return {};
    }
}

void addQuestion(OpenQuestions& questions, const Source& source, const QString& reason)
{
    std::optional<LogQuestion> question = questionAbout(source, reason);
    if (question && std::ranges::none_of(questions.logs, [&](const LogQuestion& other) {
            return other.header.signature() == question->header.signature();
        }))
        questions.logs.push_back(std::move(*question));
}

} // namespace

std::optional<LogQuestion> questionAbout(const Source& source, const QString& reason)
{
    std::optional<LogPreview> preview = previewLog(headAgain(source), {});
    if (!preview)
        return std::nullopt;
    return LogQuestion{source, std::move(preview->header), reason};
}

OpenQuestions openQuestions(const std::vector<RunPtr>& runs, const std::vector<Source>& foreign)
{
    OpenQuestions questions;
    for (const Source& source : foreign) {
        if (const QByteArray head = headAgain(source);
            looksLikeEvents(head) || isEvidentProgramLog(head) || isChromeTrace(head))
            questions.eventFiles << source.path;
        else
            addQuestion(questions, source, u"No column is evidently the time. Choose one, or give the interval."_s);
    }
    for (const RunPtr& run : runs) {
        for (const Warning& warning : run->warnings) {
            if (warning.kind != WarningKind::UnknownColumns && warning.kind != WarningKind::NoTime)
                continue;
            const auto source = std::ranges::find(run->sources, warning.file, &Source::path);
            if (source != run->sources.end())
                addQuestion(questions, *source,
                            warning.kind == WarningKind::NoTime
                                ? u"The log has no time stamps. With its interval, it has a duration and an energy."_s
                                : u"Nothing says which columns make up the energy. Choose those to add up."_s);
        }
    }
    return questions;
}

std::vector<Source> withAnswer(std::vector<Source> sources, const LogQuestion& question, const LogOptions& answer,
                               bool isForHeader)
{
    const auto jobOf = [](const Source& source) { return source.job.isEmpty() ? source.path : source.job; };
    QSet<QString> changedJobs;
    for (Source& source : sources) {
        const bool isAsked = source.path == question.source.path;
        const std::optional<LogQuestion> other = isForHeader && !isAsked ? questionAbout(source) : std::nullopt;
        if (!isAsked && (!other || other->header.signature() != question.header.signature()))
            continue;
        LogOptions options = answer;
        options.eventFiles = source.log.eventFiles;
        options.phaseRules = source.log.phaseRules;
        if (!isAsked) {
            options.timeZone = source.log.timeZone;
            options.isZoneCertain = source.log.isZoneCertain;
        }
        source.log = std::move(options);
        changedJobs.insert(jobOf(source));
    }
    std::erase_if(sources, [&](const Source& source) { return !changedJobs.contains(jobOf(source)); });
    return sources;
}

} // namespace hws

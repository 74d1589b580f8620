#include "core/readers/read_runs.h"

#include "core/readers/events_file.h"
#include "core/readers/loggers/log_preview.h"
#include "core/readers/program_log/chrome_trace.h"
#include "core/readers/program_log/log_reader.h"
#include "core/readers/rows/header_search.h"
#include "core/readers/text_scan.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace hws {
namespace {

/// A program may print a lot into a log before the part that we read.
constexpr qsizetype longestPreamble = qsizetype{64} << 20;

} // namespace

bool isComplaintOfLogger(const QByteArray& head)
{
    static const QRegularExpression complaint(
        uR"(NVML|NVIDIA-SMI has failed|No devices were found|Unable to determine the device|is not a valid field|)"
        uR"(Unable to (connect|establish).*host engine|(-smi|dcgmi|turbostat|tegrastats|energibridge)\b.*(not found|denied|failed|error))"_s,
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromUtf8(head.left(300)).trimmed().section(u'\n', 0, 0).contains(complaint);
}

bool isStub(const QByteArray& head)
{
    constexpr qsizetype upToTheFirstKey = 28;
    return head.size() < upToTheFirstKey || isComplaintOfLogger(head);
}

QString whyUnknown(const Input& input)
{
    const QByteArray& head = input.head();
    if (input.isCut())
        return u"the compressed file is cut short before its first record; copy it again"_s;
    if (head.trimmed().isEmpty())
        return u"the file is empty; a job that is killed before its dump leaves no samples"_s;
    if (head.startsWith("\xFF\xFE") || head.startsWith("\xFE\xFF"))
        return u"the file is saved as UTF-16; save it as UTF-8"_s;
    if (isComplaintOfLogger(head))
        return u"the logger wrote an error in place of its rows: "_s +
               QString::fromUtf8(head.left(300)).trimmed().section(u'\n', 0, 0);
    if (isEvidentProgramLog(head) || isChromeTrace(head))
        return u"this is no recording, but looks like a program's log; give it to one with --events"_s;
    if (head.contains("| NVIDIA-SMI ") || head.contains("=NVSMI LOG="))
        return u"it has too few screens of nvidia-smi to tell an energy; record them with nvidia-smi -l 1"_s;
    if (looksLikeEvents(head))
        return u"this is no recording, but looks like events; give it to one with --events"_s;
    if (QString why = head.contains('\0') ? QString() : whyNoTable(scan::viewOf(head)); !why.isEmpty())
        return why;
    QStringList names = inputNames();
    const QString last = names.takeLast();
    QString what = u"this is no recording"_s;
    if (head.contains('\0'))
        what = u"this is a binary file, and no recording"_s;
    else if (head.size() >= longestPreamble)
        what += u", as far as its first 64 MiB show"_s;
    return u"%1; the inputs are %2 and %3"_s.arg(what, names.join(u", "_s), last);
}

namespace {

const Reader* findReader(const QByteArray& head, const LogOptions& options, bool onlyRecordings)
{
    const auto found = std::ranges::find_if(readers(), [&](const Reader& reader) {
        return (!onlyRecordings || reader.standing == Reader::Standing::Recording) && reader.recognises(head, options);
    });
    return found == readers().end() ? nullptr : &*found;
}

bool hasLines(const QByteArray& text, int count)
{
    qsizetype start = 0;
    while (count > 0 && (start = text.indexOf('\n', start) + 1) > 0)
        --count;
    return count == 0;
}

bool lookFurther(Input& input)
{
    return !input.head().contains('\0') && input.extendHead(longestPreamble);
}

/// Marks the sampler in which data was lost: the last one that begins above the warning's line, or all of them if the
/// warning has no line.
void markCutSamplers(Run& run)
{
    for (const Warning& warning : run.warnings) {
        Sampler* above = nullptr;
        for (Sampler& sampler : warning.losesData() ? std::span(run.samplers) : std::span<Sampler>()) {
            sampler.isCut |= warning.line == 0;
            above = sampler.line <= warning.line ? &sampler : above;
        }
        if (above && warning.kind == WarningKind::Truncated)
            above->isCut = true;
    }
}

} // namespace

std::vector<Run> readRuns(const Reader* reader, Input& input, ReadContext& context)
{
    if (!reader)
        throw ForeignFile(input.path(), 0, whyUnknown(input));
    std::vector<Run> runs = locatingErrors(input.path(), [&] { return reader->read(input, context); });
    if (input.isCut())
        runs.back().warnings.push_back(warningWithAdvice(WarningKind::Truncated, 0,
                                                         u"the compressed file is cut short, so its end is missing"_s,
                                                         u"copy it again"_s));
    int occurrence = 0;
    for (Run& run : runs) {
        run.occurrence = ++occurrence;
        run.recordsAllDevices = reader->recordsAllDevices;
        markCutSamplers(run);
        for (Sampler& sampler : run.samplers)
            sampler.isFromLog = reader->standing != Reader::Standing::Recording;
        if (run.label.isEmpty())
            run.label = labelOfPath(input.path()) + (occurrence > 1 ? u" #%1"_s.arg(occurrence) : QString());
        for (Warning& warning : run.warnings)
            warning.file = input.path();
    }
    return runs;
}

const Reader* readerFor(Input& input, const LogOptions& options)
{
    // The first rows of a very wide table lie beyond the usual head.
    if (!hasLines(input.head(), 8))
        input.extendHead(16 * Input::headSize);
    const Reader* reader = findReader(input.head(), options, false);
    return reader || !lookFurther(input) ? reader : findReader(input.head(), options, false);
}

const Reader* recordingReaderFor(Input& input)
{
    const std::optional<LogPreview> preview = previewLog(input.head(), {});
    const bool isToolsLog =
        preview && !preview->isPlainTable && preview->header.linesThatDoNotFit < preview->header.sample.size();
    // Searching a long log takes about as long as reading it.
    if (!isToolsLog || input.sizeHint() <= longestPreamble / 16)
        lookFurther(input);
    return findReader(input.head(), {}, true);
}

bool hidesRecording(const std::vector<Run>& runs)
{
    const Run& run = runs.front();
    return run.totals.empty() && !run.programOutput.isEmpty() && findReader(run.programOutput.toUtf8(), {}, true);
}

QString labelOfPath(const QString& path)
{
    if (path == standardInputPath)
        return u"stdin"_s;
    const QFileInfo file(withoutCompressionSuffix(path));
    return file.completeBaseName().isEmpty() ? QFileInfo(path).fileName() : file.completeBaseName();
}

} // namespace hws

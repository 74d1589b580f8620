#include "core/readers/hws/hws_reader.h"

#include "core/model/parallel.h"
#include "core/readers/hws/reruns.h"

#include <QRegularExpression>
#include <deque>
#include <list>
#include <mutex>
#include <ranges>

namespace hws {
namespace {

bool mentionsKey(const QByteArray& head, QByteArrayView key)
{
    for (qsizetype at = head.indexOf(key); at >= 0; at = head.indexOf(key, at + 1)) {
        const QByteArrayView after = QByteArrayView(head).sliced(at + key.size());
        if (after.startsWith(':') || after.startsWith("\":") || after.startsWith("':"))
            return true;
    }
    return false;
}

struct DocumentInWork {
    std::list<DocumentText> pieces;
    /// The pieces that are in work, and one for those that are yet to be read.
    std::atomic<size_t> unfinished = 1;
    Document document;

    DocumentText takeText()
    {
        DocumentText whole = std::move(pieces.front());
        for (DocumentText& piece : pieces | std::views::drop(1))
            whole.append(std::move(piece));
        pieces.clear();
        return whole;
    }
};

/// Each worker reads the next piece while the others convert theirs. Whoever finishes a document's last reads it.
std::vector<Document> readDocuments(Input& input, const TrimSampler& trim)
{
    constexpr size_t bytesWorthAWorker = size_t{256} * 1024;
    DocumentSplitter splitter(input);
    std::deque<DocumentInWork> inWork;
    bool beginsDocument = true;
    std::mutex mutex;
    parallelFor(input.workersFor(bytesWorthAWorker), [&](size_t) {
        DocumentPiece piece;
        for (;;) {
            std::unique_lock lock(mutex);
            if (!splitter.next(piece))
                return;
            DocumentInWork& own = std::exchange(beginsDocument, piece.isLast) ? inWork.emplace_back() : inWork.back();
            DocumentText& lifted = own.pieces.emplace_back();
            own.unfinished += piece.isLast ? 0 : 1;
            lock.unlock();
            lifted = liftLongLines(piece);
            if (--own.unfinished > 0)
                continue;
            own.document = readDocument(own.takeText(), input.path());
            if (trim)
                std::ranges::for_each(own.document.samplers, trim);
        }
    });
    std::vector<Document> documents;
    documents.reserve(inWork.size());
    for (DocumentInWork& each : inWork)
        documents.push_back(std::move(each.document));
    return documents;
}

bool hasSamples(const Run& run)
{
    return std::ranges::any_of(run.samplers, [](const Sampler& sampler) { return !sampler.times.empty(); });
}

[[noreturn]] void refuseWithoutSamples(const std::vector<Run>& runs, const QString& path)
{
    const std::vector<Warning>& warnings = runs.front().warnings;
    auto cause = std::ranges::find_if(warnings, &Warning::losesData);
    if (cause == warnings.end())
        cause = warnings.begin();
    if (cause != warnings.end())
        throw Error(path, cause->line, u"no samples could be read: "_s + cause->message);
    throw Error(path, 0, u"it holds no samples; check that sampling was started before the dump"_s);
}

} // namespace

bool isHwsRecording(const QByteArray& head)
{
    // With sorted keys and block lists, the first groups alone can fill the head.
    return mentionsKey(head, "device_identification") || mentionsKey(head, "time_points") ||
           mentionsKey(head, "hardware_sampler") || mentionsKey(head, "PLSSVM_TARGET_PLATFORMS") ||
           (mentionsKey(head, "unit") && mentionsKey(head, "values"));
}

bool merelyMentionsHws(const QByteArray& head)
{
    // A recording has a list of numbers under a key of its own, unless it is cut before the first.
    static const QRegularExpression list(
        uR"((^[ -]*|[{,] *)["']?values["']?:\s*(\[\s*|- +)["']?[-\d]|^ *device_identification: *"[^"\n]*"?\s*(\z|^ *(version|start_time|events|sampling_interval)\b))"_s,
        QRegularExpression::MultilineOption);
    constexpr qsizetype shortestText = 40;
    return isHwsRecording(head) && head.size() < Input::headSize - 3 && head.size() > shortestText &&
           !head.startsWith("---") && !QString::fromUtf8(head).contains(list);
}

std::optional<int> statedHwsRank(const QByteArray& head)
{
    static const QRegularExpression rank(uR"(^(?:rank| +comm_rank): +(\d{1,9})\s*$)"_s,
                                         QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match =
        head.contains("rank: ") ? rank.match(QString::fromLatin1(head)) : QRegularExpressionMatch();
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

std::vector<Run> readHwsRecording(Input& input, const TrimSampler& trim)
{
    std::vector<Run> runs = splitIntoRuns(readDocuments(input, trim));
    if (std::ranges::none_of(runs, hasSamples))
        refuseWithoutSamples(runs, input.path());
    return runs;
}

} // namespace hws

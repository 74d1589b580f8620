#include "core/readers/wanted_ranks.h"

#include "core/model/parallel.h"
#include "core/readers/bystanders.h"
#include "core/readers/hws/hws_reader.h"

#include <QRegularExpression>

#include <set>

namespace hws {
namespace {

struct RankFile {
    FileJob* job = nullptr;
    std::optional<int> statedRank;
};

/// Its job is null unless it is an hws recording.
RankFile lookInto(FileJob& job)
{
    static const QRegularExpression rank(uR"(^(?:rank| +comm_rank): +(\d{1,9})\s*$)"_s,
                                         QRegularExpression::MultilineOption);
    try {
        const Input input = openSource(job.source);
        const QByteArray& head = input.head();
        if (input.isCompressed() || !isHwsRecording(head) || merelyMentionsHws(head) || isOwnOutput(head) ||
            isSourceText(job.source.path, head))
            return {};
        const QRegularExpressionMatch match =
            head.contains("rank: ") ? rank.match(QString::fromLatin1(head)) : QRegularExpressionMatch();
        return {&job, match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt};
    } catch (const Error&) {
        return {};
    }
}

bool isOneRank(const RankFile& file)
{
    return !file.job->runs.empty() && std::ranges::all_of(file.job->runs, [&](const Run& run) {
        return run.ranksWithoutSampler.empty() && std::ranges::all_of(run.samplers, [&](const Sampler& sampler) {
                   return sampler.device.rank == file.statedRank;
               });
    });
}

} // namespace

bool readOnlyWantedRanks(std::vector<FileJob>& jobs, const LoadOptions& options, LoadProgress* progress)
{
    if (options.ranks.empty() || !std::ranges::all_of(jobs, [&](const FileJob& job) {
            return !job.source.job.isEmpty() && job.source.job == jobs.front().source.job && !job.source.isJoined &&
                   canBeReadAgain(job.source);
        }))
        return false;
    std::vector<RankFile> files(jobs.size());
    parallelFor(jobs.size(), [&](size_t index) { files[index] = lookInto(jobs[index]); });
    for (size_t index = 0; index < jobs.size(); ++index) {
        if (!files[index].job && !jobs[index].folder.isEmpty())
            readFile(jobs[index], options, progress, true);
        if (!files[index].job && !jobs[index].isForeign)
            return false;
    }
    std::erase_if(files, [](const RankFile& file) { return !file.job; });
    std::set<std::optional<int>> stated;
    std::ranges::transform(files, std::inserter(stated, stated.end()), &RankFile::statedRank);
    const bool keepRanks = stated.size() == files.size() && !stated.contains(std::nullopt);
    std::vector<RankFile> wanted;
    for (size_t index = 0; index < files.size(); ++index) {
        if (std::ranges::count(options.ranks, keepRanks ? *files[index].statedRank : int(index)) > 0)
            wanted.push_back(files[index]);
    }
    parallelFor(wanted.size(), [&](size_t index) { readFile(*wanted[index].job, options, progress, true); });
    if (wanted.size() != std::set(options.ranks.begin(), options.ranks.end()).size() ||
        !std::ranges::all_of(wanted, isOneRank))
        return false;
    for (const RankFile& file : files) {
        for (const Run& read : file.job->runs.empty() ? std::span(wanted.front().job->runs) : std::span<Run>()) {
            Run& run =
                file.job->runs.emplace_back(Run{.kind = read.kind, .occurrence = read.occurrence, .facts = read.facts});
            run.sources.push_back(file.job->source);
            run.samplers.emplace_back().device.rank = file.statedRank;
        }
    }
    return true;
}

} // namespace hws

#include "core/opening/wanted_ranks.h"

#include "core/model/parallel.h"
#include "core/readers/reader.h"

#include <set>

namespace hws {
namespace {

struct RankFile {
    bool isRecording = false;
    std::optional<int> statedRank;
};

RankFile rankFileOf(const Source& source)
{
    try {
        if (!canBeReadAgain(source))
            return {};
        const Input input = openSource(source);
        for (const Reader& reader : readers()) {
            if (reader.statedRank && reader.recognises(input.head(), source.log))
                return {true, reader.statedRank(input.head())};
        }
        return {};
    } catch (const Error&) {
        return {};
    }
}

bool isOneRank(const ReadFile& file, std::optional<int> rank)
{
    return !file.runs.empty() && std::ranges::all_of(file.runs, [&](const Run& run) {
        return run.ranksWithoutSampler.empty() &&
               std::ranges::all_of(run.samplers, [&](const Sampler& sampler) { return sampler.device.rank == rank; });
    });
}

ReadFile emptyRank(const Source& source, std::optional<int> rank, const ReadFile& like)
{
    ReadFile file{source};
    for (const Run& read : like.runs) {
        Run& run = file.runs.emplace_back(Run{.kind = read.kind, .occurrence = read.occurrence, .facts = read.facts});
        run.recordsAllDevices = read.recordsAllDevices;
        run.sources.push_back(source);
        run.samplers.emplace_back().device.rank = rank;
    }
    return file;
}

} // namespace

std::vector<ReadFile> readOnlyWantedRanks(const PlannedRun& job, const LoadOptions& options, LoadProgress* progress)
{
    const Source& first = job.files.front().source;
    if (options.ranks.empty() || first.job.isEmpty() || first.isJoined)
        return {};
    std::vector<RankFile> tops(job.files.size());
    parallelFor(tops.size(), [&](size_t index) { tops[index] = rankFileOf(job.files[index].source); });
    if (!std::ranges::all_of(tops, &RankFile::isRecording))
        return {};
    std::set<std::optional<int>> stated;
    std::ranges::transform(tops, std::inserter(stated, stated.end()), &RankFile::statedRank);
    const bool keepRanks = stated.size() == tops.size() && !stated.contains(std::nullopt);
    std::vector<size_t> wanted;
    for (size_t index = 0; index < tops.size(); ++index) {
        if (std::ranges::count(options.ranks, keepRanks ? *tops[index].statedRank : int(index)) > 0)
            wanted.push_back(index);
    }
    if (wanted.size() != std::set(options.ranks.begin(), options.ranks.end()).size())
        return {};
    std::vector<ReadFile> files(tops.size());
    parallelFor(wanted.size(),
                [&](size_t place) { files[wanted[place]] = readFile(job.files[wanted[place]], options, progress); });
    if (!std::ranges::all_of(wanted, [&](size_t index) { return isOneRank(files[index], tops[index].statedRank); }))
        return {};
    for (size_t index = 0; index < files.size(); ++index) {
        if (files[index].runs.empty())
            files[index] = emptyRank(job.files[index].source, tops[index].statedRank, files[wanted.front()]);
    }
    return files;
}

} // namespace hws

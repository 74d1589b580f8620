#include "core/opening/merge.h"

#include "core/opening/join/join.h"
#include "core/opening/one_clock.h"
#include "core/readers/read_runs.h"

#include <QDir>
#include <QFileInfo>

#include <functional>
#include <map>
#include <set>
#include <span>

namespace hws {
namespace {

std::set<int> recordedRanks(const Run& run)
{
    std::set<int> ranks(run.ranksWithoutSampler.begin(), run.ranksWithoutSampler.end());
    for (const Sampler& sampler : run.samplers) {
        if (sampler.device.rank)
            ranks.insert(*sampler.device.rank);
    }
    return ranks;
}

/// Files that already carry ranks of their own, all different, keep them.
bool haveDistinctRanks(const std::vector<Run>& parts)
{
    std::set<int> seen;
    return std::ranges::all_of(parts, [&](const Run& part) {
        const std::set<int> ranks = recordedRanks(part);
        return !ranks.empty() && std::ranges::all_of(ranks, [&](int rank) { return seen.insert(rank).second; });
    });
}

void renumberRanks(std::vector<Run>& parts)
{
    int next = 0;
    for (Run& part : parts) {
        std::map<int, int> renumbered;
        const int first = next;
        for (const int rank : recordedRanks(part))
            renumbered[rank] = next++;
        next = std::max(next, first + 1);
        for (Sampler& sampler : part.samplers)
            sampler.device.rank = sampler.device.rank ? renumbered[*sampler.device.rank] : first;
        for (int& rank : part.ranksWithoutSampler)
            rank = renumbered[rank];
    }
}

QString folderOfPart(const Run& part)
{
    return QFileInfo(part.sources.front().path).absolutePath();
}

void doubtNodesThatLackALog(std::vector<Run>& nodes)
{
    const auto logsOf = [](const Run& node) { return node.sources.size(); };
    const size_t most = logsOf(*std::ranges::max_element(nodes, {}, logsOf));
    if (2 * std::ranges::count(nodes, most, logsOf) <= std::ssize(nodes))
        return;
    for (Run& node : nodes) {
        if (logsOf(node) < most)
            node.statedCompleteness.doubtEnergy(
                u"%1/ has fewer logs than the folders of the other nodes"_s.arg(QDir(folderOfPart(node)).dirName()));
    }
}

/// Where each node has a folder, the logs of different tools in it are one part.
std::vector<Run> withLogsOfEachNodeJoined(std::vector<Run> parts)
{
    if (folderOfPart(parts.front()) == folderOfPart(parts.back()))
        return parts;
    std::vector<Run> nodes;
    for (auto first = parts.begin(); first != parts.end();) {
        const auto end = std::find_if(first, parts.end(), [folder = folderOfPart(*first)](const Run& part) {
            return folderOfPart(part) != folder;
        });
        std::set<QString> kinds;
        std::transform(first, end, std::inserter(kinds, kinds.end()), [](const Run& part) { return part.kind; });
        if (kinds.size() > 1 && std::ssize(kinds) == end - first && std::all_of(first, end, std::mem_fn(&Run::isLog))) {
            std::vector<std::vector<Run>> logs;
            for (Run& log : std::span(first, end))
                logs.emplace_back().push_back(std::move(log));
            nodes.push_back(joinOnWallClock(std::move(logs)));
        } else {
            std::move(first, end, std::back_inserter(nodes));
        }
        first = end;
    }
    doubtNodesThatLackALog(nodes);
    return nodes;
}

void nameNodesByPath(std::vector<Run>& parts)
{
    std::set<QString> stems;
    std::set<QString> loneDevices;
    for (const Run& part : parts) {
        stems.insert(labelOfPath(part.sources.front().path));
        if (part.samplers.size() == 1)
            loneDevices.insert(part.samplers.front().device.name);
    }
    // A log for each GPU of one node.
    if (loneDevices.size() == parts.size())
        return;
    for (Run& part : parts) {
        const bool goesByFile = stems.size() == parts.size() && part.sources.size() == 1;
        const QString name = goesByFile ? labelOfPath(part.sources.front().path) : QDir(folderOfPart(part)).dirName();
        for (Sampler& sampler : part.samplers) {
            if (sampler.host.isEmpty())
                sampler.host = name;
        }
    }
}

Run jobOf(std::vector<Run> parts, bool logsAreNodes)
{
    parts = withLogsOfEachNodeJoined(std::move(parts));
    if (!haveDistinctRanks(parts))
        renumberRanks(parts);
    const Run& first = parts.front();
    Run job{.label = QFileInfo(first.sources.front().path).absoluteDir().dirName(),
            .kind = first.kind,
            .occurrence = first.occurrence,
            .facts = first.facts,
            .recordsAllDevices = first.recordsAllDevices};
    if (job.label.isEmpty())
        job.label = u"job"_s;
    if (job.occurrence > 1)
        job.label += u" #%1"_s.arg(job.occurrence);
    // hws ranks each start their own clock together with the job, and say themselves when they stopped.
    const bool areLogs = std::ranges::all_of(parts, &Run::isLog);
    if (areLogs && logsAreNodes && parts.size() > 1)
        nameNodesByPath(parts);
    job.isOnOneClock = areLogs && std::ranges::all_of(parts, hasWallClock);
    if (job.isOnOneClock)
        putOnOneClock(parts);
    for (Run& part : parts)
        absorb(job, std::move(part));
    if (areLogs && std::ranges::all_of(job.samplers, &Sampler::isTimed))
        expectAllAlike(job.samplers, Witness::OtherFiles);
    return job;
}

} // namespace

std::vector<Run> mergeRanks(std::vector<std::vector<Run>> files, bool logsAreNodes)
{
    const size_t runCount = files.front().size();
    for (const std::vector<Run>& runs : files) {
        const Run& run = runs.front();
        if (run.samplers.empty() || run.io || !run.totals.empty())
            throw Error(run.sources.front().path, 0,
                        u"only recordings of devices can be merged as ranks; leave this file out"_s);
        if (runs.size() != runCount)
            throw Error(
                run.sources.front().path, 0,
                u"it holds %1 and %2 holds %3, so it is unclear which belong to one job; remove the earlier runs"_s.arg(
                    countText(std::ssize(runs), u"run"_s), files.front().front().sources.front().path,
                    QString::number(runCount)));
    }
    std::vector<Run> jobs;
    for (size_t index = 0; index < runCount; ++index) {
        std::vector<Run> parts;
        parts.reserve(files.size());
        for (std::vector<Run>& runs : files)
            parts.push_back(std::move(runs[index]));
        jobs.push_back(jobOf(std::move(parts), logsAreNodes));
    }
    return jobs;
}

} // namespace hws

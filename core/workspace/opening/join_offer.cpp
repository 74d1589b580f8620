#include "core/workspace/opening/join_offer.h"

#include "core/opening/wall_clock.h"
#include "core/workspace/repeats.h"

#include <QFileInfo>

namespace hws {
namespace {

/// A file is joined as a whole, so neither a job of rank files nor one run among several of a file can be.
bool canBeJoined(const Workspace& workspace, const OpenRun& open)
{
    const std::vector<Source>& sources = open.run->sources;
    if (sources.empty() || open.repeat != Repeat::None || !std::ranges::all_of(sources, canBeReadAgain))
        return false;
    return (sources.front().job.isEmpty() || sources.front().isJoined) &&
           std::ranges::none_of(workspace.runs, [&](const OpenRun& other) {
               return &other != &open && !other.run->sources.empty() &&
                      other.run->sources.front().path == sources.front().path;
           });
}

/// They recorded the same devices with the same tool, so they cannot be of one node.
bool areOfDifferentNodes(const std::vector<const OpenRun*>& runs)
{
    const Run& first = *runs.front()->run;
    return std::ranges::all_of(runs, [&](const OpenRun* open) {
        const Run& run = *open->run;
        return run.kind == first.kind && !run.samplers.empty() &&
               run.samplers.front().device.name == first.samplers.front().device.name;
    });
}

} // namespace

std::vector<const OpenRun*> simultaneousRuns(const Workspace& workspace)
{
    if (std::vector<const OpenRun*> nodes = likelyNodesOfOneJob(workspace);
        !nodes.empty() && nodes.back() == &workspace.runs.back() && nodes.back()->repeat == Repeat::None &&
        areOfDifferentNodes(nodes) && std::ranges::all_of(workspace.sources(), canBeReadAgain))
        return nodes;
    // More are a campaign, whose jobs ran side by side.
    constexpr size_t mostParts = 16;
    std::vector<const OpenRun*> parts;
    for (const OpenRun& open : workspace.runs) {
        if (parts.size() <= mostParts &&
            overlapInTime(*open.run, *(parts.empty() ? workspace.runs.back() : *parts.front()).run) &&
            canBeJoined(workspace, open))
            parts.push_back(&open);
    }
    if (parts.size() < 2 || parts.size() > mostParts || parts.back() != &workspace.runs.back())
        parts.clear();
    return parts;
}

std::vector<Source> asPartsOfOneRun(const std::vector<const OpenRun*>& runs)
{
    std::vector<Source> sources;
    for (const OpenRun* open : runs)
        std::ranges::copy(open->run->sources, std::back_inserter(sources));
    const bool areRanks = areOfDifferentNodes(runs);
    for (Source& source : sources) {
        source.job = QFileInfo(sources.front().path).absoluteFilePath();
        source.isJoined = !areRanks;
    }
    return sources;
}

} // namespace hws

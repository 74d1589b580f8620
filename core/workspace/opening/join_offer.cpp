#include "core/workspace/opening/join_offer.h"

#include "core/opening/wall_clock.h"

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

} // namespace

std::vector<const OpenRun*> simultaneousRuns(const Workspace& workspace)
{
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
    for (Source& source : sources) {
        source.job = QFileInfo(sources.front().path).absoluteFilePath();
        source.isJoined = true;
    }
    return sources;
}

} // namespace hws

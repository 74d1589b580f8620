#include "core/workspace/sides.h"

namespace hws {

Sides sidesOf(const Workspace& workspace)
{
    using Repeat = OpenRun::Repeat;
    std::vector<std::vector<const OpenRun*>> groups(1);
    std::optional<size_t> candidate;
    for (const OpenRun* open : workspace.selectedRuns()) {
        if (open->repeat == Repeat::OfCandidate) {
            if (!candidate) {
                candidate = groups.size();
                groups.emplace_back();
            }
            groups[*candidate].push_back(open);
        } else if (open->id == workspace.baseline) {
            groups.front().insert(groups.front().begin(), open);
        } else if (open->repeat == Repeat::OfBaseline) {
            groups.front().push_back(open);
        } else {
            groups.push_back({open});
        }
    }
    Sides result;
    for (const std::vector<const OpenRun*>& group : groups) {
        if (group.empty())
            continue;
        result.leaders.push_back(group.front());
        ComparedSide& side = result.sides.emplace_back();
        for (const OpenRun* open : group)
            side.members.push_back({open->label, open->run.get(), open->summary.get()});
    }
    return result;
}

} // namespace hws

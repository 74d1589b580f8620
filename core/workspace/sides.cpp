#include "core/workspace/sides.h"

#include "core/workspace/repeats.h"
#include "core/workspace/run_factors.h"

#include <QFileInfo>

namespace hws {
namespace {

/// The folder of all its runs, or else what their file names begin with.
QStringList possibleNames(const ComparedSide& side)
{
    QStringList folders;
    QString stem = side.members.front().run->label;
    for (const ComparedSide::Member& member : side.members) {
        folders << QFileInfo(folderAround(*member.run)).fileName();
        while (!member.run->label.startsWith(stem) || (!stem.isEmpty() && !stem.back().isLetter()))
            stem.chop(1);
    }
    folders.removeDuplicates();
    return {folders.size() == 1 ? folders.first() : QString(), stem};
}

void nameGroups(std::vector<ComparedSide>& sides)
{
    if (std::ranges::none_of(sides, [](const ComparedSide& side) { return side.members.size() > 1; }))
        return;
    for (const qsizetype choice : {1, 0}) {
        QStringList names;
        for (const ComparedSide& side : sides)
            names << possibleNames(side)[choice];
        for (size_t side = 0; side < sides.size(); ++side) {
            if (const QString& name = names[qsizetype(side)]; sides[side].members.size() > 1 &&
                                                              sides[side].setting.isEmpty() && !name.isEmpty() &&
                                                              names.count(name) == 1)
                sides[side].groupName = name;
        }
    }
}

} // namespace

ComparedSide sideOf(const std::vector<const OpenRun*>& runs, const Workspace& workspace, const TimeAxis& axis)
{
    ComparedSide side = ComparedSide::of(runs);
    for (size_t index = 0; index < runs.size(); ++index)
        side.members[index].factors = factorsOf(workspace, *runs[index], axis);
    return side;
}

Sides sidesOf(const Workspace& workspace)
{
    std::vector<std::vector<const OpenRun*>> groups(1);
    std::optional<size_t> candidate;
    QHash<QString, size_t> placesOfSettings;
    if (const OpenRun* baseline = workspace.findRun(workspace.baseline); baseline && baseline->repeat == Repeat::None)
        placesOfSettings.insert(baseline->setting, 0);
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
        } else if (!open->setting.isEmpty() && placesOfSettings.contains(open->setting)) {
            groups[placesOfSettings[open->setting]].push_back(open);
        } else {
            placesOfSettings.insert(open->setting, groups.size());
            groups.push_back({open});
        }
    }
    const TimeAxis axis(workspace);
    Sides result;
    for (const std::vector<const OpenRun*>& group : groups) {
        if (group.empty())
            continue;
        result.leaders.push_back(group.front());
        result.groups.push_back(group);
        result.sides.push_back(sideOf(group, workspace, axis));
        if (std::ranges::count(group, Repeat::None, &OpenRun::repeat) == std::ssize(group))
            result.sides.back().setting = group.front()->setting;
    }
    nameGroups(result.sides);
    return result;
}

std::vector<LimitCheck> checkLimits(const Workspace& workspace, const Comparison& comparison,
                                    const std::vector<ComparisonLimit>& limits)
{
    for (const Warning& warning : workspace.leftOut) {
        if (!limits.empty() && (warning.kind == WarningKind::MissingRecording || warning.losesData()))
            throw Error(QFileInfo(warning.file).fileName(), 0,
                        u"the limit cannot be checked while a recording is missing"_s);
    }
    return checkLimits(comparison, limits);
}

} // namespace hws

#include "core/workspace/charts/run_colors.h"

#include "core/workspace/charts/palette.h"

#include <QSet>

namespace hws {
namespace {

/// Nobody hits one of these in a colour dialog.
QSet<QString> automaticColors(const Workspace& workspace)
{
    QSet<QString> colors;
    for (int style = 0; style <= workspace.nextRunId; ++style)
        colors.insert(seriesColor(style));
    return colors;
}

/// Runs with the same one are repeats of each other, as sidesOf() has them.
using ColorGroup = std::tuple<Repeat, QString, RunId>;

ColorGroup colorGroupOf(const Workspace& workspace, const OpenRun& run)
{
    if (run.repeat == Repeat::OfCandidate)
        return {Repeat::OfCandidate, {}, 0};
    if (run.repeat == Repeat::OfBaseline)
        return {Repeat::OfBaseline, {}, 0};
    if (!run.setting.isEmpty())
        return {Repeat::None, run.setting, 0};
    return run.id == workspace.baseline ? ColorGroup(Repeat::OfBaseline, {}, 0) : ColorGroup(Repeat::None, {}, run.id);
}

} // namespace

void colorRunsByGroup(Workspace& workspace)
{
    std::map<ColorGroup, int> styles;
    const auto styleOf = [&](const OpenRun& run) {
        return styles.try_emplace(colorGroupOf(workspace, run), static_cast<int>(styles.size())).first->second;
    };
    if (const auto candidate = std::ranges::find(workspace.runs, Repeat::OfCandidate, &OpenRun::repeat);
        candidate != workspace.runs.end()) {
        styles[{Repeat::OfBaseline, {}, 0}] = 0;
        styleOf(*candidate);
    }
    const QSet<QString> automatic = automaticColors(workspace);
    for (OpenRun& run : workspace.runs) {
        const int style = styleOf(run);
        if (automatic.contains(run.color)) {
            run.color = seriesColor(style);
            run.dash = seriesDash(style);
        }
    }
}

bool colorsTellDevices(const Workspace& workspace)
{
    const std::vector<const OpenRun*> shown = workspace.selectedRuns();
    return shown.size() == 1 && automaticColors(workspace).contains(shown.front()->color);
}

} // namespace hws

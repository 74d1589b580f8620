#include "core/workspace/opening/open_inputs.h"

#include "core/opening/growing/growing_files.h"
#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/charts/run_colors.h"
#include "core/workspace/cut_runs.h"
#include "core/workspace/opening/condensed_runs.h"
#include "core/workspace/presentation.h"
#include "core/workspace/repeats.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/tracks/track_tree.h"

#include <QDir>

#include <cmath>

namespace hws {
namespace {

/// A comparison needs several runs, so there --merge and --join make one of each folder.
void addGroups(std::vector<InputGroup>& groups, const OpenRequest& request, const QStringList& paths, Repeat repeat)
{
    const bool comparesJobs = (request.load.merge || request.load.join) && request.keepsFoldersApart;
    if (!comparesJobs || !std::ranges::all_of(paths, [](const QString& path) { return QFileInfo(path).isDir(); })) {
        groups.push_back({paths, repeat});
        return;
    }
    for (const QString& folder : paths)
        groups.push_back({QStringList{folder}, repeat});
}

bool describesCampaign(const Settings& settings)
{
    return settings.has(setting::categories) || settings.has(setting::separator) || settings.has(setting::extract) ||
           settings.has(setting::pass);
}

bool namesTwoFolders(const OpenRequest& request)
{
    return request.groupsFolders && request.inputs.size() == 2 && !request.load.merge && !request.load.join &&
           !describesCampaign(request.settings) &&
           std::ranges::all_of(request.inputs, [](const QString& path) { return QFileInfo(path).isDir(); });
}

/// The runs of a scaling study differ by more.
bool couldBeRepeats(const Workspace& workspace, Repeat group)
{
    Values seconds;
    for (const OpenRun& open : workspace.runs) {
        if (open.repeat == group && open.summary->completeness.isComplete())
            seconds.push_back(open.summary->duration.value_or(0));
    }
    return seconds.size() > 1 && std::ranges::max(seconds) < 1.5 * std::ranges::min(seconds);
}

std::vector<InputGroup> groupsOf(const OpenRequest& request)
{
    std::vector<InputGroup> groups;
    if (!request.baselines.isEmpty()) {
        addGroups(groups, request, request.baselines, Repeat::OfBaseline);
        addGroups(groups, request, request.inputs, Repeat::OfCandidate);
    } else if (namesTwoFolders(request)) {
        groups.push_back({request.inputs.first(1), Repeat::OfBaseline});
        groups.push_back({request.inputs.last(1), Repeat::OfCandidate});
    } else {
        addGroups(groups, request, request.inputs, Repeat::None);
    }
    return groups;
}

void describeFolders(OpenedInputs& opened, const OpenRequest& request)
{
    constexpr qsizetype mostNotes = 4;
    opened.notes = opened.notes.mid(0, mostNotes);
    const QStringList paths = request.inputs + request.baselines;
    if (std::ranges::none_of(paths, [](const QString& path) { return QFileInfo(path).isDir(); }))
        return;
    if (paths.size() == 1)
        opened.workspace.name = QDir(QDir(paths.first()).absolutePath()).dirName();
    if (const std::vector<const OpenRun*> nodes = likelyNodesOfOneJob(opened.workspace); !nodes.empty())
        opened.notes
            << u"The %1 in %2/ overlap in time; if they are the nodes or ranks of one job, give --merge."_s.arg(
                   countText(std::ssize(nodes), u"run"_s), QFileInfo(folderAround(*nodes.front()->run)).fileName());
}

void addRecordings(OpenedInputs& opened, const OpenRequest& request, LoadProgress* progress)
{
    Plan plan = planOf(request, progress);
    opened.workspace.unread = std::move(plan.strays);
    LoadResult result;
    Workspace& workspace = opened.workspace;
    std::vector<LoadedRun> loaded;
    if (request.keepsOnlyFigures) {
        loaded = loadCondensed(std::move(plan), request, progress, result);
    } else {
        result = loadPlan(std::move(plan), request.load, progress);
        loaded = withSummaries(result.runs);
    }
    for (size_t index = 0; index < loaded.size(); ++index)
        loaded[index].setting = result.settings[qsizetype(index)];
    workspace.addRuns(loaded);
    for (size_t index = 0; index < workspace.runs.size(); ++index)
        workspace.runs[index].repeat = result.repeats[index];
    if (request.baselines.isEmpty() &&
        !(couldBeRepeats(workspace, Repeat::OfBaseline) && couldBeRepeats(workspace, Repeat::OfCandidate))) {
        for (OpenRun& open : workspace.runs)
            open.repeat = Repeat::None;
    }
    workspace.leftOut = leftOutOf(result);
    std::ranges::copy_if(result.warnings, std::back_inserter(workspace.unread), &Warning::losesData);
    for (const Error& error : result.errors)
        workspace.unread.push_back({WarningKind::Unreadable, error.line(), error.message(), error.file()});
    opened.errors = std::move(result.errors);
    opened.warnings = std::move(result.warnings);
    opened.foreign = std::move(result.foreign);
    opened.notes = std::move(result.notes);
    // A gate judges the same runs in every format, and scripts keep theirs apart.
    if (request.isForPeople && !request.keepsOnlyFigures && !request.settings.has(setting::failAbove))
        groupRepeats(workspace);
    colorRunsByGroup(workspace);
    describeFolders(opened, request);
}

void addZoom(Workspace& workspace, const RangeChoice& range, bool isMeasured)
{
    Range zoom =
        range.name.isEmpty() ? range.time : timeOfName(workspace.runs.front(), TimeAxis(workspace), range.name);
    if (std::isinf(zoom.span())) {
        const Range whole = buildCatalog(workspace).timeRange;
        if (std::isinf(zoom.low))
            zoom.low = whole.low;
        if (std::isinf(zoom.high))
            zoom.high = whole.high;
    }
    if (zoom.span() <= 0)
        throw Error(u"no run has samples in the range; give another"_s);
    workspace.zoom = zoom;
    if (isMeasured)
        workspace.mark = zoom;
}

void addWorkspaceFile(OpenedInputs& opened, const OpenRequest& request, const QString& path, LoadProgress* progress)
{
    if (request.inputs.size() > 1 || !request.baselines.isEmpty())
        throw Error(path, 0, u"a workspace file is opened by itself; leave out the other inputs"_s);
    OpenedWorkspace file = openWorkspace(path, progress, request.load);
    opened.workspace = std::move(file.workspace);
    opened.workspace.leftOut = file.warnings;
    opened.warnings = std::move(file.warnings);
}

void addViews(OpenedInputs& opened, const OpenRequest& request)
{
    const QString besideProgram = QDir(request.programFolder).filePath(u"default_views.yaml"_s);
    if (const QString path = request.settings.value(setting::viewConfig); !path.isEmpty()) {
        const ViewConfig config = readViewConfig(path);
        opened.workspace.views = config.views;
        opened.workspace.currentTab = viewTabs(config.views).front().name;
        std::ranges::copy(config.warnings, std::back_inserter(opened.warnings));
        std::ranges::copy(unmatchedMetrics(config, buildCatalog(opened.workspace)),
                          std::back_inserter(opened.warnings));
    } else if (!request.programFolder.isEmpty() && opened.workspace.views == defaultViews() &&
               QFileInfo::exists(besideProgram)) {
        const ViewConfig config = readViewConfig(besideProgram);
        opened.workspace.views = config.views;
        std::ranges::copy(config.warnings, std::back_inserter(opened.warnings));
    }
}

void addCustomPlots(OpenedInputs& opened, const QString& path)
{
    if (path.isEmpty())
        return;
    ImportedPlots imported = readCustomPlots(opened.workspace, path);
    std::ranges::move(imported.plots, std::back_inserter(opened.workspace.customPlots));
    std::ranges::move(imported.warnings, std::back_inserter(opened.warnings));
}

void addMatrixOptions(MatrixOptions& matrix, const Settings& settings)
{
    matrix.categories = settings.given(setting::categories).value_or(matrix.categories);
    matrix.separator = settings.given(setting::separator).value_or(matrix.separator);
    if (settings.has(setting::pass))
        matrix.passSettings = settings.texts(setting::pass);
    if (const QString file = settings.value(setting::extract); !file.isEmpty()) {
        matrix.extractTable = QString::fromUtf8(Input::open(file).readAll());
        matrix.extractFile = file;
    }
}

void attempt(OpenedInputs& opened, const std::function<void()>& step)
{
    try {
        step();
    } catch (const Error& error) {
        opened.errors.push_back(error);
    }
}

} // namespace

Plan planOf(const OpenRequest& request, LoadProgress* progress)
{
    if (!request.sources.empty())
        return planOfSources(request.sources, request.load);
    return planInputs(groupsOf(request), request.load, progress);
}

OpenedInputs openInputs(const OpenRequest& request, LoadProgress* progress)
{
    OpenedInputs opened;
    opened.workspace.loadOptions = request.load;
    // Each source keeps what applied to it.
    opened.workspace.loadOptions.answers.clear();
    if (const auto file = std::ranges::find_if(request.inputs, isWorkspaceFile); file != request.inputs.end())
        attempt(opened, [&] { addWorkspaceFile(opened, request, *file, progress); });
    else
        addRecordings(opened, request, progress);
    if (request.isForPeople && std::ranges::none_of(request.inputs, isWorkspaceFile))
        nameRunsByPath(opened.workspace);
    if (request.startsFromEarliest && QFileInfo(request.inputs.value(0)).isDir())
        makeEarliestBaseline(opened.workspace, request.inputs.first());
    applyRequest(opened, request);
    return opened;
}

void applyRequest(OpenedInputs& opened, const OpenRequest& request)
{
    if (!request.tab.isEmpty())
        opened.workspace.currentTab = request.tab;
    if (request.follows || (request.load.growing && request.load.growing->hasOpenPipe())) {
        opened.workspace.follows = true;
        if (opened.workspace.currentTab.isEmpty())
            opened.workspace.currentTab = timelineTabName(opened.workspace);
    }
    opened.workspace.alignment = request.settings.given(setting::align).value_or(opened.workspace.alignment);
    if (const std::optional<RangeChoice>& zoom = request.zoom; zoom && !opened.workspace.runs.empty())
        attempt(opened, [&] { addZoom(opened.workspace, *zoom, request.measuresZoom); });
    opened.workspace.settings.overrideWith(request.settings.lasting(Kept::InTheWorkspace));
    opened.workspace.namedQuantities = request.settings.values(setting::quantity);
    attempt(opened, [&] { addViews(opened, request); });
    attempt(opened, [&] { addCustomPlots(opened, request.settings.value(setting::customPlots)); });
    attempt(opened, [&] { addMatrixOptions(opened.workspace.matrix, request.settings); });
}

} // namespace hws

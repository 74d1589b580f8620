#include "app/window/load_jobs.h"

#include "app/window/preferences.h"
#include "core/opening/growing/growing_files.h"
#include "core/readers/formulas/derived_series.h"
#include "core/workspace/charts/run_colors.h"
#include "core/workspace/opening/following.h"
#include "core/workspace/opening/join_offer.h"
#include "core/workspace/output/compression.h"
#include "core/workspace/presentation.h"
#include "core/workspace/repeats.h"
#include "core/workspace/saving/workspace_file.h"
#include "core/workspace/settings/table.h"
#include "views/session/session.h"
#include "widgets/common/failure.h"

#include <QFileInfo>
#include <QSet>

namespace hws {
namespace {

constexpr Changes changesOfRuns = Change::Runs | Change::Selection | Change::CustomPlots;

QString openingTitle(const QStringList& paths)
{
    if (paths.size() == 1)
        return u"Opening %1…"_s.arg(printable(QFileInfo(paths.first()).fileName()));
    return u"Opening %1…"_s.arg(countText(paths.size(), u"file"_s));
}

/// For runs that go into the open workspace, which gives them their names and roles.
OpenRequest requestForRuns(const QStringList& inputs, const std::vector<Source>& sources, const LoadOptions& options)
{
    return {.inputs = inputs,
            .sources = sources,
            .load = options,
            .isForPeople = false,
            .startsFromEarliest = false,
            .groupsFolders = false};
}

std::vector<LoadedRun> loadedRuns(const OpenedInputs& opened)
{
    std::vector<LoadedRun> runs;
    runs.reserve(opened.workspace.runs.size());
    for (const OpenRun& open : opened.workspace.runs)
        runs.push_back({open.run, open.summary, open.setting});
    return runs;
}

QStringList inputsThatGaveRuns(const QStringList& inputs, const Workspace& workspace)
{
    QSet<QString> read;
    for (const Source& source : workspace.sources())
        read.insert(source.path);
    QStringList opened;
    for (const QString& input : inputs) {
        if (read.contains(input) || (!read.isEmpty() && (inputs.size() == 1 || QFileInfo(input).isDir())))
            opened << input;
    }
    opened.removeAll(standardInputPath);
    return opened;
}

/// All but what to do with the runs.
LoadOutcome outcomeOf(const OpenedInputs& opened, const QStringList& inputs = {})
{
    LoadOutcome outcome{
        .warnings = opened.warnings, .opened = inputsThatGaveRuns(inputs, opened.workspace), .notes = opened.notes};
    // About files that were read before, the user has been asked already.
    if (!inputs.isEmpty() && std::ranges::none_of(inputs, isWorkspaceFile))
        outcome.questions = openQuestions(opened.workspace.recordings(), opened.foreign);
    for (const Error& error : opened.errors) {
        // A file of events is no failure where there is a run to give it to, and the window sees to that.
        if (!outcome.questions.eventFiles.contains(error.file()))
            outcome.errors << error.text();
    }
    return outcome;
}

void fillInRememberedSettings(Workspace& workspace)
{
    Settings settings = preferences::rememberedSettings();
    settings.overrideWith(workspace.settings);
    workspace.settings = settings;
}

/// Those of earlier files stay, unless the same file was tried again.
void addProblems(std::vector<Warning>& known, const std::vector<Warning>& added, const QStringList& readPaths)
{
    QSet<QString> tried(readPaths.begin(), readPaths.end());
    for (const Warning& problem : added)
        tried.insert(problem.file);
    std::erase_if(known, [&tried](const Warning& problem) { return tried.contains(problem.file); });
    known.insert(known.end(), added.begin(), added.end());
}

LoadOutcome addingOutcome(const OpenRequest& request, LoadProgress& progress)
{
    const OpenedInputs opened = openInputs(request, &progress);
    LoadOutcome outcome = outcomeOf(opened, request.inputs);
    if (opened.workspace.runs.empty())
        return outcome;
    const QString first = request.inputs.value(0);
    outcome.apply = [added = opened.workspace, runs = loadedRuns(opened), first,
                     isFolder = QFileInfo(first).isDir()](Session& session) {
        session.edit(changesOfRuns, [&](Workspace& workspace) {
            const bool wasEmpty = workspace.runs.empty();
            if (wasEmpty)
                workspace.leftOut = workspace.unread = {};
            workspace.addRuns(runs);
            addProblems(workspace.leftOut, added.leftOut, added.sourcePaths());
            addProblems(workspace.unread, added.unread, added.sourcePaths());
            nameRunsByPath(workspace);
            workspace.name = wasEmpty ? added.name : QString();
            if (!wasEmpty)
                return;
            fillInRememberedSettings(workspace);
            groupRepeats(workspace);
            colorRunsByGroup(workspace);
            if (isFolder)
                makeEarliestBaseline(workspace, first);
        });
    };
    return outcome;
}

/// A run that the user has removed stays away. A rerun is new only where its file has changed.
bool isStillWanted(const Workspace& workspace, const Run& run)
{
    const Source& source = run.sources.front();
    return std::ranges::any_of(workspace.runs, [&](const OpenRun& open) {
        const Source& known = open.run->sources.front();
        return known.path == source.path && known.job == source.job &&
               (open.run->occurrence == run.occurrence ||
                (known.size != source.size && run.occurrence > open.run->occurrence));
    });
}

} // namespace

LoadJob startLoad(const QString& title, const LoadWork& work)
{
    LoadJob job{title, std::make_shared<LoadProgress>(), std::make_shared<LoadOutcome>()};
    job.work = std::make_unique<BackgroundWork>([work, progress = job.progress, outcome = job.outcome] {
        if (const std::optional<QString> failure = failureOf([&] { *outcome = work(*progress); }))
            outcome->errors << *failure;
    });
    return job;
}

LoadJob startOpening(const OpenRequest& request)
{
    return startLoad(openingTitle(request.inputs), [request](LoadProgress& progress) {
        const OpenedInputs opened = openInputs(request, &progress);
        LoadOutcome outcome = outcomeOf(opened, request.inputs);
        const std::vector<RunPtr> runs = opened.workspace.recordings();
        if (const std::optional<QString> failure =
                failureOf([&] { requireDerivedSeries(parseFormulas(request.load.formulas), runs); });
            failure && !runs.empty())
            outcome.errors << u"--derive: "_s + *failure;
        const bool isSaved = std::ranges::any_of(request.inputs, isWorkspaceFile);
        outcome.apply = [workspace = opened.workspace, request, isSaved](Session& session) mutable {
            // A workspace file that gave nothing leaves the open runs alone.
            if (workspace.runs.empty() && !session.workspace().runs.empty())
                return;
            // The file of custom plots is left out, so that edited plots can be saved back to it.
            for (const QString& path : request.inputs + request.settings.texts(setting::viewConfig) +
                                           request.settings.texts(setting::extract))
                session.protectInput(path);
            // A saved workspace shows the same figures to whoever opens it.
            if (!isSaved)
                fillInRememberedSettings(workspace);
            session.replace(workspace);
        };
        return outcome;
    });
}

LoadJob startAdding(const QStringList& paths, const LoadOptions& options)
{
    return startLoad(openingTitle(paths), std::bind_front(addingOutcome, requestForRuns(paths, {}, options)));
}

LoadJob startAddingExample()
{
    return startLoad(u"Opening the example…"_s, [](LoadProgress& progress) {
        // Like a recording inside a workspace file, it has no place on the disk.
        const QByteArray contents = Input::open(u":/examples/example.csv"_s).readAll();
        const Source example{.path = u"example.csv"_s, .size = contents.size(), .embedded = compressed(contents)};
        LoadOutcome outcome = addingOutcome(requestForRuns({}, {example}, {}), progress);
        outcome.apply = [add = outcome.apply](Session& session) {
            add(session);
            emit session.announced(u"The sensor values of the example are simulated."_s);
        };
        return outcome;
    });
}

LoadJob startReloading(const Workspace& workspace, int ranksPerNode)
{
    return startLoad(u"Reloading…"_s, [workspace, ranksPerNode](LoadProgress& progress) {
        LoadOptions options = workspace.loadOptions;
        options.ranksPerNode = ranksPerNode;
        const OpenedInputs opened = openInputs(requestForRuns({}, workspace.sources(), options), &progress);
        LoadOutcome outcome = outcomeOf(opened);
        outcome.apply = [runs = loadedRuns(opened), ranksPerNode](Session& session) mutable {
            session.edit(changesOfRuns, [&](Workspace& current) {
                std::erase_if(runs, [&](const LoadedRun& loaded) { return !isStillWanted(current, *loaded.run); });
                current.loadOptions.ranksPerNode = ranksPerNode;
                current.replaceRuns(runs);
            });
            emit session.announced(u"Reloaded %1"_s.arg(countText(std::ssize(runs), u"run"_s)));
        };
        return outcome;
    });
}

LoadJob startRereading(const std::function<std::vector<Source>()>& sources, const LoadOptions& options)
{
    return startLoad(u"Reading again…"_s, [sources, options](LoadProgress& progress) {
        const OpenedInputs opened = openInputs(requestForRuns({}, sources(), options), &progress);
        LoadOutcome outcome = outcomeOf(opened);
        outcome.apply = [runs = loadedRuns(opened)](Session& session) {
            session.edit(changesOfRuns, [&runs](Workspace& workspace) { workspace.replaceRuns(runs); });
            for (const QString& path : session.workspace().sourcePaths())
                session.protectInput(path);
        };
        return outcome;
    });
}

LoadJob startFollowing(const Workspace& workspace)
{
    return startLoad({}, [workspace](LoadProgress& progress) {
        const GrowingFiles& growing = *workspace.loadOptions.growing;
        const bool hadPipe = growing.hasOpenPipe();
        std::vector<LoadedRun> runs = readWhatHasGrown(workspace, &progress);
        const bool hasEnded = hadPipe && !growing.hasOpenPipe();
        return LoadOutcome{[runs = std::move(runs), hasEnded](Session& session) mutable {
            std::erase_if(runs, [&](const LoadedRun& each) { return !isStillWanted(session.workspace(), *each.run); });
            if (!runs.empty()) {
                session.edit(Change::Runs, [&](Workspace& current) { current.replaceRuns(runs); });
                session.slideTo(newestStretch(session.workspace(), session.catalog().timeRange));
            }
            if (hasEnded) {
                session.slideTo(std::nullopt);
                emit session.announced(u"The input has ended"_s);
            }
        }};
    });
}

LoadJob startDeriving(const Workspace& workspace, const QStringList& formulas)
{
    return startLoad(u"Deriving…"_s, [runs = workspace.recordings(), formulas](LoadProgress&) mutable {
        for (RunPtr& run : runs) {
            auto derived = std::make_shared<Run>(*run);
            deriveSeries(*derived, parseFormulas(formulas));
            run = derived;
        }
        return LoadOutcome{[loaded = withSummaries(runs), formulas](Session& session) mutable {
            session.edit(changesOfRuns, [&](Workspace& current) {
                std::erase_if(loaded, [&](const LoadedRun& each) { return !isStillWanted(current, *each.run); });
                current.loadOptions.formulas = formulas;
                current.replaceRuns(loaded);
            });
            emit session.timelineRequested(std::nullopt);
        }};
    });
}

LoadJob startJoining(const std::vector<const OpenRun*>& parts, const LoadOptions& options)
{
    std::vector<RunId> ids;
    std::ranges::transform(parts, std::back_inserter(ids), &OpenRun::id);
    return startLoad(u"Joining…"_s, [ids, sources = asPartsOfOneRun(parts), options](LoadProgress& progress) {
        const OpenedInputs opened = openInputs(requestForRuns({}, sources, options), &progress);
        LoadOutcome outcome = outcomeOf(opened);
        if (opened.workspace.runs.empty())
            return outcome;
        outcome.apply = [ids, joined = loadedRuns(opened).front()](Session& session) {
            session.edit(changesOfRuns, [&](Workspace& workspace) {
                OpenRun* first = workspace.findRun(ids.front());
                if (!first)
                    return;
                first->run = joined.run;
                first->summary = joined.summary;
                if (!joined.run->sources.front().isJoined && first->label == first->automaticLabel)
                    first->label = first->automaticLabel = joined.run->label;
                for (const RunId id : std::span(ids).subspan(1))
                    workspace.removeRun(id);
            });
        };
        return outcome;
    });
}

LoadJob startPreviewing(const std::vector<Source>& sources)
{
    return startLoad(u"Reading…"_s, [sources](LoadProgress&) {
        LoadOutcome outcome;
        for (const Source& source : sources) {
            if (std::optional<LogQuestion> question = questionAbout(source))
                outcome.questions.logs.push_back(std::move(*question));
            else
                outcome.errors << locatedMessage(source.path, 0, u"this is no log of rows that can be read again"_s);
        }
        return outcome;
    });
}

} // namespace hws

#include "app/window/load_jobs.h"

#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/output/compression.h"
#include "views/session/session.h"
#include "widgets/common/failure.h"

#include "core/opening/growing/growing_files.h"
#include "core/readers/formulas/derived_series.h"
#include "core/workspace/opening/following.h"
#include "core/workspace/opening/join_offer.h"
#include "core/workspace/presentation.h"
#include "core/workspace/saving/workspace_file.h"
#include <QFileInfo>
#include <QSet>

namespace hws {
namespace {

constexpr Changes changesOfRuns = Change::Runs | Change::Selection | Change::CustomPlots;

QString openingTitle(const QStringList& paths)
{
    return u"Opening %1…"_s.arg(paths.size() == 1 ? printable(QFileInfo(paths.first()).fileName())
                                                  : countText(paths.size(), u"file"_s));
}

LoadOutcome outcomeWith(const std::vector<Error>& errors, const std::vector<Warning>& warnings)
{
    LoadOutcome outcome{.warnings = warnings};
    for (const Error& error : errors)
        outcome.errors << error.text();
    return outcome;
}

QStringList inputsThatGaveRuns(const QStringList& inputs, const QStringList& sourcePaths)
{
    const QSet<QString> read(sourcePaths.cbegin(), sourcePaths.cend());
    QStringList opened;
    for (const QString& input : inputs) {
        if (read.contains(input) || (!read.isEmpty() && (inputs.size() == 1 || QFileInfo(input).isDir())))
            opened << input;
    }
    return opened;
}

/// A file of events is no failure where there is a run to give it to, and the window sees to that.
void addQuestions(LoadOutcome& outcome, const std::vector<RunPtr>& runs, const std::vector<Source>& foreign)
{
    outcome.questions = openQuestions(runs, foreign);
    for (const QString& path : std::as_const(outcome.questions.eventFiles))
        outcome.errors.removeIf([&](const QString& error) { return error.startsWith(locatedMessage(path, 0, {})); });
}

LoadOutcome addingOutcome(const LoadResult& result, const QString& firstPath = {})
{
    LoadOutcome outcome = outcomeWith(result.errors, result.warnings);
    if (result.runs.empty())
        return outcome;
    const QString folder = QFileInfo(firstPath).isDir() ? firstPath : QString();
    outcome.apply = [runs = withSummaries(result.runs), leftOut = leftOutOf(result), folder](Session& session) {
        session.edit(changesOfRuns, [&](Workspace& workspace) {
            const bool wasEmpty = workspace.runs.empty();
            workspace.addRuns(runs);
            std::ranges::copy(leftOut, std::back_inserter(workspace.leftOut));
            nameRunsByPath(workspace);
            if (wasEmpty && !folder.isEmpty())
                makeEarliestBaseline(workspace, folder);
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

LoadJob startOpening(const OpenRequest& options)
{
    return startLoad(openingTitle(options.inputs), [options](LoadProgress& progress) {
        const OpenedInputs inputs = openInputs(options, &progress);
        LoadOutcome outcome = outcomeWith(inputs.errors, inputs.warnings);
        outcome.opened = inputsThatGaveRuns(options.inputs, inputs.workspace.sourcePaths());
        outcome.opened.removeAll(standardInputPath);
        const std::vector<RunPtr> runs = inputs.workspace.recordings();
        if (const std::optional<QString> failure =
                failureOf([&] { requireDerivedSeries(parseFormulas(options.load.formulas), runs); });
            failure && !runs.empty())
            outcome.errors << u"--derive: "_s + *failure;
        if (std::ranges::none_of(options.inputs, isWorkspaceFile))
            addQuestions(outcome, runs, inputs.foreign);
        outcome.apply = [workspace = inputs.workspace, options](Session& session) {
            // A workspace file that gave nothing leaves the open runs alone.
            if (workspace.runs.empty() && !session.workspace().runs.empty())
                return;
            for (const QString& path : options.inputs + QStringList{options.viewConfig, options.matrix.extractFile})
                session.protectInput(path);
            session.replace(workspace);
        };
        return outcome;
    });
}

LoadJob startAdding(const QStringList& paths, const LoadOptions& options)
{
    return startLoad(openingTitle(paths), [paths, options](LoadProgress& progress) {
        const LoadResult result = loadPaths(paths, options, &progress);
        QStringList sourcePaths;
        for (const RunPtr& run : result.runs)
            sourcePaths << run->sources.front().path;
        LoadOutcome outcome = addingOutcome(result, paths.first());
        outcome.opened = inputsThatGaveRuns(paths, sourcePaths);
        addQuestions(outcome, result.runs, result.foreign);
        return outcome;
    });
}

LoadJob startAddingExample()
{
    return startLoad(u"Opening the example…"_s, [](LoadProgress& progress) {
        // Like a recording inside a workspace file, it has no place on the disk.
        const QByteArray contents = Input::open(u":/examples/example.yaml"_s).readAll();
        const Source example{.path = u"example.yaml"_s, .size = contents.size(), .embedded = compressed(contents)};
        LoadOutcome outcome = addingOutcome(loadSources({example}, {}, &progress));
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
        const LoadResult result = loadSources(workspace.sources(), options, &progress);
        LoadOutcome outcome = outcomeWith(result.errors, result.warnings);
        outcome.apply = [runs = withSummaries(result.runs), ranksPerNode](Session& session) mutable {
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
        const LoadResult result = loadSources(sources(), options, &progress);
        LoadOutcome outcome = outcomeWith(result.errors, result.warnings);
        outcome.apply = [runs = withSummaries(result.runs)](Session& session) {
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
        const LoadResult result = loadSources(sources, options, &progress);
        LoadOutcome outcome = outcomeWith(result.errors, result.warnings);
        if (result.runs.empty())
            return outcome;
        outcome.apply = [ids, joined = withSummaries(result.runs).front()](Session& session) {
            session.edit(changesOfRuns, [&](Workspace& workspace) {
                OpenRun* first = workspace.findRun(ids.front());
                if (!first)
                    return;
                first->run = joined.run;
                first->summary = joined.summary;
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

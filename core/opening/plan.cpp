#include "core/opening/plan.h"

#include "core/opening/folder_choice.h"
#include "core/opening/growing/growing_files.h"
#include "core/readers/read_runs.h"

#include <QFileInfo>

namespace hws {
namespace {

std::optional<Error> fileGivenTwice(const std::vector<PlannedFile>& files)
{
    QSet<QString> seen;
    for (const PlannedFile& file : files) {
        const QString canonical = QFileInfo(file.source.path).canonicalFilePath();
        if (seen.contains(canonical) && !canonical.isEmpty())
            return Error(file.source.path, 0, u"it is given twice, and would count twice; name it once"_s);
        seen.insert(canonical);
    }
    return std::nullopt;
}

/// What one folder gives.
struct FolderFiles {
    std::vector<PlannedFile> files;
    std::vector<EventFile> events;
    std::vector<Warning> losses;
};

/// Where a folder lies in the tree that the user has named.
struct Place {
    /// The path from the top, which itself has none.
    QString label;
    QString setting;

    QString labelOf(const QString& name) const { return label.isEmpty() ? name : label + u'/' + name; }
};

/// docs/folders.md has the rules.
class Planner
{
public:
    Planner(Plan& plan, Repeat repeat, const LoadOptions& options)
        : m_plan(plan)
        , m_repeat(repeat)
        , m_options(options)
    {
    }

    void addSeparateRuns(const std::vector<LookedInput>& inputs)
    {
        const QSet<QString> companions = companionsOf(inputs);
        for (const LookedInput& input : inputs) {
            if (input.error)
                m_plan.errors.push_back(*input.error);
            else if (input.isFolder)
                addFolder(input, {});
            else if (!companions.contains(input.path))
                m_plan.runs.push_back({std::vector{plannedFile(input.path)}, m_repeat});
        }
    }

    void addMergedOrJoined(const std::vector<LookedInput>& inputs)
    {
        std::vector<const LookedInput*> parts;
        for (const LookedInput& input : inputs) {
            if (holdsJobs(input))
                addFolder(input, {});
            else
                parts.push_back(&input);
        }
        if (parts.empty())
            return;
        const LookedInput& first = *parts.front();
        const bool isNamedByFolder = first.isFolder && (m_options.join || !first.folders.empty());
        addJob(parts, {isNamedByFolder ? first.name() : QString()}, companionsOf(inputs));
    }

private:
    static QSet<QString> companionsOf(const std::vector<LookedInput>& inputs)
    {
        QStringList paths;
        std::ranges::transform(inputs, std::back_inserter(paths), &LookedInput::path);
        return companionsAmong(paths);
    }

    bool makesJobs() const { return m_options.merge || m_options.join; }

    PlannedFile plannedFile(const QString& path) const
    {
        return {Source{.path = path, .log = m_options.logOptionsOf(path)}};
    }

    bool mayBeOneRun(const LookedInput& folder) const
    {
        if (!folder.recordings.empty())
            return folder.recordings.size() == 1;
        return folder.folders.empty() && FolderChoice(folder, m_options).mayBeOneRun();
    }

    /// Under --merge, folders of one run each are the nodes of one job.
    bool holdsJobs(const LookedInput& input) const
    {
        return input.recordings.size() > 1 || std::ranges::any_of(input.folders, [&](const LookedInput& folder) {
                   return folder.holdsRuns() && (m_options.join || !mayBeOneRun(folder));
               });
    }

    bool givesSeveralRuns(const LookedInput& folder) const
    {
        return makesJobs() ? holdsJobs(folder) : !mayBeOneRun(folder);
    }

    /// A job without one of its files would be too small, and its later ranks numbered wrongly.
    void reportLoss(const Warning& loss)
    {
        if (makesJobs())
            m_plan.errors.emplace_back(loss.file, 0, loss.message);
        else
            m_plan.warnings.push_back(loss);
    }

    /// Those below it that hold runs. One that is named like them, or holds a logger's failure, is a loss.
    std::vector<const LookedInput*> foldersOfRuns(const LookedInput& top)
    {
        std::vector<const LookedInput*> taken;
        QSet<QString> patterns;
        for (const LookedInput& folder : top.folders) {
            if (folder.holdsRuns()) {
                taken.push_back(&folder);
                patterns.insert(patternOfName(folder.path));
            }
        }
        QStringList skipped;
        for (const LookedInput& folder : top.folders) {
            if (folder.holdsRuns())
                continue;
            if (patterns.contains(patternOfName(folder.path)) ||
                std::ranges::any_of(folder.files, FolderChoice::isFailedLog))
                reportLoss(
                    {WarningKind::Unreadable, 0, u"the folder holds no recording that can be read"_s, folder.path});
            else
                skipped << folder.name() + u'/';
        }
        if (!skipped.isEmpty())
            m_plan.warnings.push_back(
                {WarningKind::Ignored, 0, u"left out as holding no recording: "_s + listText(skipped), top.path});
        return taken;
    }

    /// Names all that it leaves out.
    FolderFiles filesOf(const LookedInput& folder, bool isOneRun)
    {
        const FolderChoice choice(folder, m_options);
        FolderFiles found;
        QStringList skipped;
        for (const LookedFile* file : choice.others()) {
            const Warning loss{WarningKind::Unreadable, 0, file->problem, file->path};
            const bool isLost = choice.isLost(*file) || (isOneRun && FolderChoice::isFailedLog(*file));
            if (isOneRun && choice.holdsEvents(*file))
                found.events.push_back({file->path, m_options.zoneGivenFor(file->path)});
            else if (choice.isLost(*file) && (makesJobs() || !isOneRun || choice.isAnotherRun(*file)))
                reportLoss(loss);
            else if (isLost)
                found.losses.push_back(loss);
            else if (file->kind != LookedFile::Kind::OwnOutput || !folder.holdsRuns())
                skipped << QFileInfo(file->path).fileName();
            if (!isOneRun && !isLost && choice.mayBeMeantAsRun(*file))
                m_plan.strays.push_back({WarningKind::Ignored, 0,
                                         file->problem.isEmpty() ? u"it has no power over time"_s : file->problem,
                                         file->path});
        }
        for (const QString& name : folder.unseenFolders)
            skipped << name + u'/';
        if (!folder.holdsRuns() || (choice.taken().empty() && folder.folders.empty() && folder.recordings.empty()))
            m_plan.errors.emplace_back(folder.path, 0, whyNoRun(folder, skipped, found));
        else if (!skipped.isEmpty())
            m_plan.warnings.push_back(
                {WarningKind::Ignored, 0, u"left out as empty or no recording: "_s + listText(skipped), folder.path});
        for (const LookedFile* file : choice.taken())
            found.files.push_back({plannedFile(file->path).source, file->reader, false, file->small});
        return found;
    }

    static QString whyNoRun(const LookedInput& folder, QStringList skipped, const FolderFiles& found)
    {
        for (const EventFile& events : found.events)
            skipped << QFileInfo(events.path).fileName();
        for (const Warning& loss : found.losses)
            skipped << QFileInfo(loss.file).fileName();
        const QString advice = u"; recordings may lie at most %1 folders down"_s.arg(deepestFolderLevel);
        return u"the folder holds no recording, only "_s + listText(skipped) +
               (folder.unseenFolders.isEmpty() ? QString() : advice);
    }

    PlannedRun& addRun(FolderFiles found, const Place& place, bool isJoined)
    {
        const bool isJob = makesJobs() || isJoined;
        const QString job = isJob ? QFileInfo(found.files.front().source.path).absoluteFilePath() : QString();
        for (PlannedFile& file : found.files) {
            std::ranges::copy(found.events, std::back_inserter(file.source.log.eventFiles));
            file.source.job = job;
            file.source.isJoined = isJoined;
        }
        return m_plan.runs.emplace_back(PlannedRun{.files = std::move(found.files),
                                                   .repeat = m_repeat,
                                                   .label = place.label,
                                                   .setting = place.setting,
                                                   .losses = std::move(found.losses)});
    }

    /// Empty where it has none.
    std::vector<PlannedFile> logsOf(const RecordedFiles& recording, bool isAlone)
    {
        std::vector<PlannedFile> logs = plannedLogs(recording, m_options);
        const Warning loss{WarningKind::Unreadable, 0, u"this recording has no samples"_s, recording.recording};
        if (logs.empty() && isAlone)
            m_plan.errors.emplace_back(loss.file, 0, loss.message);
        else if (logs.empty())
            reportLoss(loss);
        return logs;
    }

    void addRecordings(const LookedInput& folder, const Place& place)
    {
        const std::vector<EventFile> events = filesOf(folder, true).events;
        const bool isAlone = folder.recordings.size() == 1;
        for (const RecordedFiles& recording : folder.recordings) {
            const QString label = isAlone ? place.label : place.labelOf(QFileInfo(recording.recording).fileName());
            if (std::vector<PlannedFile> logs = logsOf(recording, isAlone && place.label.isEmpty()); !logs.empty())
                addRun({std::move(logs), events}, {label, place.setting}, true);
        }
    }

    void addFolder(const LookedInput& folder, const Place& place) // NOLINT(misc-no-recursion): two levels
    {
        if (makesJobs() && !holdsJobs(folder))
            return addJob({&folder}, place, {});
        if (!folder.recordings.empty())
            return addRecordings(folder, place);
        if (!folder.folders.empty())
            return addTree(folder, place);
        const bool isOneRun = mayBeOneRun(folder);
        FolderFiles found = filesOf(folder, isOneRun);
        if (!isOneRun) {
            for (PlannedFile& file : found.files) {
                const QString label = place.label.isEmpty() ? QString() : place.labelOf(labelOfPath(file.source.path));
                addRun({std::vector{std::move(file)}}, {label, place.setting}, false);
            }
            return;
        }
        const bool isJoined = found.files.size() > 1;
        const bool isPlain = !isJoined && found.events.empty();
        PlannedRun& run = addRun(std::move(found), place, isJoined);
        run.joinsOnlyOverlapping = isJoined;
        if (place.label.isEmpty() && !isPlain)
            run.label = run.namedFolder = folder.name();
    }

    void addTree(const LookedInput& top, const Place& place) // NOLINT(misc-no-recursion): two levels
    {
        filesOf(top, false);
        const std::vector<const LookedInput*> folders = foldersOfRuns(top);
        const bool isSweep =
            place.label.isEmpty() && m_repeat == Repeat::None && folders.size() > 1 &&
            std::ranges::any_of(folders, [&](const LookedInput* each) { return givesSeveralRuns(*each); });
        const size_t before = m_plan.runs.size();
        for (const LookedInput* folder : folders)
            addFolder(*folder, {place.labelOf(folder->name()), isSweep ? folder->name() : place.setting});
        const QString runs = countText(qint64(m_plan.runs.size() - before), u"run"_s);
        if (isSweep)
            m_plan.notes << u"%1/ is read as %2, with %3 in all."_s.arg(
                top.name(), countText(std::ssize(folders), u"setting"_s), runs);
        else if (place.label.isEmpty())
            m_plan.notes << u"%1/ is read as %2, from %3."_s.arg(top.name(), runs,
                                                                 countText(std::ssize(folders), u"folder"_s));
    }

    /// The nodes of a job share its events, so the first that has any gives them.
    void gatherFiles(FolderFiles& all, const LookedInput& folder)
    {
        std::vector<const LookedInput*> folders = foldersOfRuns(folder);
        folders.insert(folders.begin(), &folder);
        for (const LookedInput* each : folders) {
            FolderFiles found = filesOf(*each, true);
            for (const RecordedFiles& recording : each->recordings)
                std::ranges::move(logsOf(recording, true), std::back_inserter(all.files));
            std::ranges::move(found.files, std::back_inserter(all.files));
            std::ranges::move(found.losses, std::back_inserter(all.losses));
            if (all.events.empty())
                all.events = std::move(found.events);
        }
    }

    void addJob(const std::vector<const LookedInput*>& inputs, const Place& place, const QSet<QString>& companions)
    {
        const size_t errorsBefore = m_plan.errors.size();
        FolderFiles all;
        for (const LookedInput* input : inputs) {
            if (input->error)
                m_plan.errors.push_back(*input->error);
            else if (input->isFolder)
                gatherFiles(all, *input);
            else if (!companions.contains(input->path))
                all.files.push_back(plannedFile(input->path));
        }
        if (const std::optional<Error> twice = fileGivenTwice(all.files))
            m_plan.errors.push_back(*twice);
        if (m_plan.errors.size() > errorsBefore || all.files.empty())
            return;
        if (m_options.merge)
            std::ranges::stable_sort(all.files, naturalLess, [](const PlannedFile& file) { return file.source.path; });
        addRun(std::move(all), place, m_options.join);
    }

    Plan& m_plan;
    Repeat m_repeat;
    const LoadOptions& m_options;
};

} // namespace

void PlannedRun::applyTo(Run& run) const
{
    if (!label.isEmpty())
        run.label = run.occurrence > 1 ? label + u" #%1"_s.arg(run.occurrence) : label;
    for (Warning loss : losses) {
        loss.problem =
            u"%1 cannot be read, and may have held a part of the energy"_s.arg(QFileInfo(loss.file).fileName());
        run.warnings.push_back(std::move(loss));
    }
}

void addToPlan(Plan& plan, const std::vector<LookedInput>& inputs, Repeat repeat, const LoadOptions& options)
{
    Planner planner(plan, repeat, options);
    if (options.merge || options.join)
        planner.addMergedOrJoined(inputs);
    else
        planner.addSeparateRuns(inputs);
}

Plan planOfSources(const std::vector<Source>& sources, const LoadOptions& options)
{
    Plan plan;
    for (const Source& source : sources) {
        // Reading a pipe again would wait for ever.
        const QFileInfo file(source.path);
        const bool isPipe = source.path == standardInputPath || (file.exists() && !file.isFile());
        if (source.embedded.isEmpty() && isPipe && !(options.growing && options.growing->holdsPipe(source.path))) {
            plan.errors.emplace_back(source.path, 0, u"this is no ordinary file, so it cannot be read again"_s);
            continue;
        }
        if (source.job.isEmpty() || plan.runs.empty() || plan.runs.back().files.front().source.job != source.job)
            plan.runs.emplace_back();
        plan.runs.back().files.push_back({source});
    }
    return plan;
}

} // namespace hws

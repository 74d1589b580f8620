#include "core/readers/prometheus/history.h"

#include "core/model/parallel.h"
#include "core/readers/prometheus/run_of_stretches.h"
#include "core/readers/read_runs.h"

#include <QSet>

#include <map>

namespace hws::prometheus {
namespace {

/// Two answers that lie no further apart than this adjoin.
double reachOf(const Answer& answer)
{
    constexpr double leastMs = 2000;
    return std::max(stepsInHole * answer.step, leastMs);
}

std::vector<Range> periodsOf(const std::vector<AnswerFile>& files)
{
    // Answers of a single moment show no step, and may have been fetched in a loop.
    constexpr double reachOfMomentMs = 3'600'000;
    std::multimap<double, const Answer*> byStart;
    for (const AnswerFile& file : files) {
        for (const Answer& answer : file.answers) {
            if (answer.time)
                byStart.emplace(answer.time->low, &answer);
        }
    }
    std::vector<Range> periods;
    for (const auto& [start, answer] : byStart) {
        if (periods.empty() || start - periods.back().high > (answer->step > 0 ? reachOf(*answer) : reachOfMomentMs))
            periods.push_back(*answer->time);
        periods.back() = periods.back().united(*answer->time);
    }
    return periods;
}

Splitting splittingOf(const std::vector<RecordedSeries>& all, const QString& label)
{
    Splitting splitting{label};
    QSet<QString> clusters;
    for (const RecordedSeries& series : all) {
        if (!splitting.jobOf(series.labels).isEmpty() || (splitting.isByJob() && series.name == jobNumberName &&
                                                          series.values.extremes().value_or(Range()).high > 0)) {
            splitting.hasJobs = true;
            clusters.insert(series.labels.value({u"cluster"}));
        }
    }
    splitting.hasClusters = clusters.size() > 1;
    if (splitting.hasJobs || label.isEmpty())
        return splitting;
    QSet<QString> names;
    for (const RecordedSeries& series : all) {
        for (const auto& [name, text] : series.labels.pairs)
            names.insert(name);
    }
    QStringList sorted = names.values();
    sorted.sort();
    throw Error(u"no series has the label \"%1\"; choose from %2"_s.arg(label, listText(sorted, 40)));
}

/// The meter of a node would count the energy of the jobs on it again. Returns whether there is one.
bool setMetersAside(std::vector<DeviceStretches>& devices)
{
    const auto countsWithoutJob = [](const DeviceStretches& device) {
        return std::ranges::any_of(device.stretches, [](const Stretch& each) {
            return each.job.isEmpty() && !each.sampler.hardware.isDetail();
        });
    };
    if (std::ranges::none_of(devices, countsWithoutJob))
        return false;
    bool hasMeter = false;
    for (DeviceStretches& device : devices) {
        for (Stretch& each : device.stretches) {
            if (each.sampler.hardware.kind == DeviceKind::Node) {
                each.sampler.hardware.share = Hardware::Share::Detail;
                hasMeter = true;
            }
        }
    }
    return hasMeter;
}

/// In the order in which they are listed.
enum class DraftKind { Period, Job, NoJob, Nodes };

std::vector<std::pair<DraftKind, RunDraft>> draftsOf(std::vector<DeviceStretches> devices, const Splitting& splitting)
{
    std::map<std::tuple<DraftKind, size_t, QString>, RunDraft> byKey;
    const auto keyOf = [&](const Stretch& stretch, bool hasJobs) -> std::tuple<DraftKind, size_t, QString> {
        if (!splitting.hasJobs)
            return {DraftKind::Period, splitting.periodAt(stretch.sampler.times.front()), QString()};
        if (!stretch.job.isEmpty())
            return {DraftKind::Job, 0, stretch.job};
        if (hasJobs || stretch.sampler.hardware.kind == DeviceKind::Gpu)
            return {DraftKind::NoJob, 0, u"(no %1)"_s.arg(splitting.isByJob() ? u"job"_s : splitting.label)};
        return {DraftKind::Nodes, 0, u"(nodes)"_s};
    };
    for (DeviceStretches& device : devices) {
        for (Stretch& stretch : std::exchange(device.stretches, {})) {
            RunDraft& draft = byKey[keyOf(stretch, device.hasJobs)];
            const Range own = *stretch.sampler.sampledRange();
            draft.time = draft.stretches.empty() ? own : draft.time.united(own);
            draft.stretches.push_back(std::move(stretch));
        }
    }
    std::vector<std::pair<DraftKind, RunDraft>> drafts;
    drafts.reserve(byKey.size());
    for (auto& [key, draft] : byKey) {
        const DraftKind kind = std::get<DraftKind>(key);
        draft.label = std::get<QString>(key);
        if (kind == DraftKind::Job && splitting.isByJob())
            draft.witness = Witness::StatedDuration;
        else if (kind == DraftKind::Period || kind == DraftKind::Nodes)
            draft.witness = Witness::SameLog;
        drafts.emplace_back(kind, std::move(draft));
    }
    std::ranges::stable_sort(drafts, {}, [](const auto& each) { return std::pair(each.first, each.second.time.low); });
    return drafts;
}

/// Adds the problems of the answers that should hold a part of the run. Returns the files that hold its start and end.
std::pair<size_t, size_t> connectToAnswers(Run& run, Range time, const std::vector<AnswerFile>& files)
{
    std::optional<size_t> first;
    size_t last = 0;
    for (size_t index = 0; index < files.size(); ++index) {
        for (const Answer& answer : files[index].answers) {
            if (!answer.time || answer.time->overlap(time) >= -reachOf(answer))
                std::ranges::copy(answer.problems, std::back_inserter(run.warnings));
            if (answer.time && answer.time->contains(time.low) && !first)
                first = index;
            if (answer.time && answer.time->contains(time.high))
                last = index;
        }
    }
    return {first.value_or(0), last};
}

/// An answer for one job begins and ends with it. But where several runs stop at once, it is the answer that does.
void noteCutJobs(std::vector<Run>& runs, const std::vector<Range>& times, size_t jobCount, const Splitting& splitting,
                 double step)
{
    for (size_t period = 0; period < splitting.periods.size(); ++period) {
        for (const bool isEnd : {false, true}) {
            const auto edge = isEnd ? &Range::high : &Range::low;
            const double moment = splitting.periods[period].*edge;
            const auto reaches = [&](Range time) { return time.overlap({moment, moment}) >= -step; };
            if (std::ranges::count_if(times, reaches) < 2)
                continue;
            const bool isHole = isEnd ? period + 1 < splitting.periods.size() : period > 0;
            const QString where =
                isEnd ? u"still running where the answers end"_s : u"already running where the answers begin"_s;
            for (size_t job = 0; job < jobCount; ++job) {
                if (std::abs(times[job].*edge - moment) > step)
                    continue;
                if (isHole)
                    runs[job].warnings.push_back(
                        warningWithAdvice(WarningKind::Unfinished, 0,
                                          u"job %1 reaches into a time that no answer covers"_s.arg(runs[job].label),
                                          u"add the answer for that time"_s));
                else
                    runs[job].notes << u"It was %1, so its figures are those of the time that they cover."_s.arg(where);
            }
        }
    }
}

void explainHistory(Run& run, bool hasMeters, bool leavesMetersOut, double unseenMs)
{
    if (!hasMeters)
        run.warnings.push_back(warningWithAdvice(
            WarningKind::UnknownColumns, 0,
            u"no series is the power or the energy of a device that a known exporter watches"_s,
            u"ask for a metric such as DCGM_FI_DEV_POWER_USAGE itself, since sum() and rate() drop its name"_s));
    if (leavesMetersOut)
        run.notes << u"The meters of the nodes contain the energy of the jobs, so they are charted and not counted."_s;
    if (unseenMs > 0)
        run.warnings.push_back(
            {WarningKind::Ignored, 0,
             u"the answers have no samples for %1 device-hours between jobs, so that energy is in no run"_s.arg(
                 roundedNumber(unseenMs / 3.6e6))});
}

} // namespace

std::vector<std::vector<Run>> runsOfHistory(std::vector<AnswerFile> files, const QString& runLabel,
                                            LoadProgress* progress)
{
    std::vector<RecordedSeries> all;
    double step = 0;
    for (AnswerFile& file : files) {
        std::ranges::move(file.series, std::back_inserter(all));
        file.series = std::vector<RecordedSeries>();
        step = std::max(step, std::ranges::max(file.answers, {}, &Answer::step).step);
    }
    Splitting splitting = splittingOf(all, runLabel);
    splitting.periods = periodsOf(files);
    const bool hasMeters =
        std::ranges::any_of(all, [](const RecordedSeries& each) { return metricOf(each).isMeter(); });

    std::vector<Device> devices = devicesOf(std::move(all));
    std::vector<DeviceStretches> cut(devices.size());
    parallelFor(cut.size(), [&](size_t index) {
        throwIfStopped(progress);
        cut[index] = stretchesOf(std::move(devices[index]), splitting);
    });
    const bool leavesMetersOut = splitting.hasJobs && setMetersAside(cut);
    double unseenMs = 0;
    for (const DeviceStretches& device : cut)
        unseenMs += device.unseenMs;

    std::vector<std::pair<DraftKind, RunDraft>> drafts = draftsOf(std::move(cut), splitting);
    if (drafts.empty())
        throw Error(u"the answer has no two samples of a device; ask for a stretch of time, as in METRIC[1h]"_s);
    std::vector<Run> runs(drafts.size());
    std::vector<Range> times(drafts.size());
    parallelFor(runs.size(), [&](size_t index) {
        throwIfStopped(progress);
        times[index] = drafts[index].second.time;
        runs[index] = runOf(std::move(drafts[index].second));
    });
    const auto jobCount = size_t(std::ranges::count(drafts, DraftKind::Job, &std::pair<DraftKind, RunDraft>::first));
    noteCutJobs(runs, times, splitting.isByJob() ? jobCount : 0, splitting, step);
    explainHistory(runs.back(), hasMeters, leavesMetersOut, unseenMs);

    std::vector<std::vector<Run>> byFile(files.size());
    for (size_t index = 0; index < runs.size(); ++index) {
        Run& run = runs[index];
        const auto [first, last] = connectToAnswers(run, times[index], files);
        run.occurrence = int(index) + 1;
        if (run.label.isEmpty())
            run.label = labelOfPath(files[first].path) +
                        (last == first ? QString() : u" to "_s + labelOfPath(files[last].path));
        for (Warning& warning : run.warnings)
            warning.file = warning.file.isEmpty() ? files[first].path : warning.file;
        byFile[splitting.hasJobs && index >= jobCount ? files.size() - 1 : first].push_back(std::move(run));
    }
    return byFile;
}

} // namespace hws::prometheus

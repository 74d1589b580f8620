#include "core/workspace/run_factors.h"

#include "core/analysis/energy/run_intensity.h"
#include "core/analysis/logged_work.h"
#include "core/analysis/occurrences.h"
#include "core/analysis/phases.h"
#include "core/model/parallel.h"
#include "core/readers/grid_intensity_file.h"
#include "core/workspace/settings/table.h"

#include <QFileInfo>

namespace hws {
namespace {

/// What one device would have used at its idle power.
struct IdleShare {
    double watts = 0;
    double ofRun = 0;
    QHash<QString, double> ofPhases;
    QString problem;
};

/// `range` is in the sampler's own time; without one, `idle` names a phase or a span.
IdleShare idleShareOf(const Sampler& sampler, const QString& idle, std::optional<Range> range)
{
    const std::vector<PhaseStretch> stretches = phaseStretches(sampler);
    const Range sampled = sampler.sampledRange().value_or(Range());
    std::vector<Range> idling;
    if (range)
        idling.push_back({std::max(range->low, sampled.low), std::min(range->high, sampled.high)});
    // The phases come first, and keep a name that a span has too.
    const auto first = range ? stretches.end() : std::ranges::find(stretches, idle, &PhaseStretch::name);
    for (const PhaseStretch& stretch : std::span(first, stretches.end())) {
        if (stretch.name == idle && stretch.isSpan == first->isSpan)
            idling.push_back(stretch.range);
    }
    if (idling.empty() || idling.front().span() < 0)
        return {.problem = ofDevice(sampler, u"it has no samples there"_s)};
    const Phase quiet = figuresOf(sampler, energyCurve(sampler), idling);
    if (!quiet.completeness.energyDoubt.isEmpty())
        return {.problem = quiet.completeness.energyDoubt};
    const std::optional<double> watts = quiet.meanPower();
    if (!watts)
        return {.problem = ofDevice(sampler, u"its power is unknown there"_s)};
    IdleShare share{*watts, *watts * sampled.span()};
    QSet<QString> partsOfRun;
    for (const PhaseStretch& stretch : stretches) {
        if (!stretch.isSpan)
            partsOfRun.insert(stretch.name);
        // The phases come first, and keep a name that a span has too.
        if (!stretch.isSpan || !partsOfRun.contains(stretch.name))
            share.ofPhases[stretch.name] += *watts * stretch.range.span();
    }
    return share;
}

/// Gives the problem, if there is one.
QString addIdle(RunFactors& factors, const OpenRun& open, const TimeAxis& axis, const QString& idle)
{
    const RunSummary& summary = *open.summary;
    const std::optional<Range> range = factors.phases.contains(idle) ? std::nullopt : parseTimeRange(idle);
    if (!range && !factors.phases.contains(idle))
        return u"it is neither a phase of the run nor FROM:TO in seconds"_s;
    if (summary.devicesInEnergy() == 0 || !summary.energy)
        return u"the run has no energy over time"_s;
    std::vector<IdleShare> shares(open.run->samplers.size());
    parallelFor(shares.size(), [&](size_t index) {
        const Sampler& sampler = open.run->samplers[index];
        if (summary.samplers[index].isCounted && summary.samplers[index].energy)
            shares[index] =
                idleShareOf(sampler, idle, range ? std::optional(range->shifted(-axis.offset(sampler))) : std::nullopt);
    });
    const PhaseFamilies families(summary.phases);
    IdleShare total;
    for (const IdleShare& share : shares) {
        if (!share.problem.isEmpty())
            return share.problem;
        total.watts += share.watts;
        total.ofRun += share.ofRun;
        for (auto phase = share.ofPhases.cbegin(); phase != share.ofPhases.cend(); ++phase) {
            total.ofPhases[phase.key()] += *phase;
            if (const QString family = families.of(phase.key()); family != phase.key())
                total.ofPhases[family] += *phase;
        }
    }
    factors.idlePower = total.watts;
    factors.whole.idleJoules = total.ofRun;
    for (auto phase = factors.phases.begin(); phase != factors.phases.end(); ++phase)
        phase->idleJoules = total.ofPhases.value(phase.key());
    return {};
}

void addWork(RunFactors& factors, const OpenRun& run, const QString& text)
{
    std::optional<Work> work = parseWork(text);
    if (!work || (work->phase && !factors.phases.contains(*work->phase))) {
        factors.problems << u"the work \"%1\" names no phase of the run"_s.arg(text);
        return;
    }
    if (const QString problem = work->figure.isEmpty() ? QString() : countLoggedWork(*work, *run.run, *run.summary);
        !problem.isEmpty())
        factors.problems << u"the work \"%1\" has no amount: %2"_s.arg(text, problem);
    else if (work->phase)
        factors.phases[*work->phase].work = work;
    else
        factors.whole.work = work;
}

void addIntensity(RunFactors& factors, const RunIntensity& intensity)
{
    if (!intensity.problem.isEmpty()) {
        factors.problems << intensity.problem;
        return;
    }
    factors.whole.gramsPerKwh = intensity.ofRun;
    for (auto phase = factors.phases.begin(); phase != factors.phases.end(); ++phase)
        phase->gramsPerKwh = intensity.ofPhases.value(phase.key(), intensity.ofRun);
}

/// Every run and every sheet asks for the same table, so it is read again only when its file has changed.
std::shared_ptr<const GridIntensity> gridOfFile(const QString& path, const QString& timeZone)
{
    static std::mutex mutex;
    static std::tuple<QString, QString, qint64, qint64> lastFile;
    static std::shared_ptr<const GridIntensity> lastGrid;
    const Source source = canBeReadAgain({path}) ? Source::at(path) : Source();
    const std::tuple file(path, timeZone, source.size, source.modified);
    const std::scoped_lock lock(mutex);
    if (file != lastFile) {
        Input input = Input::open(path);
        lastGrid = std::make_shared<GridIntensity>(readGridIntensity(input, timeZone));
        lastFile = file;
    }
    return lastGrid;
}

/// Those that are the same for every phase.
Factors steadyFactors(const Settings& settings)
{
    Factors factors{.pue = settings.value(setting::pue)};
    if (const std::optional<Price> price = settings.given(setting::price)) {
        factors.pricePerKwh = price->perKwh;
        factors.currency = price->currency;
    }
    if (const std::optional<CarbonIntensity> carbon = settings.given(setting::carbon); carbon && carbon->file.isEmpty())
        factors.gramsPerKwh = carbon->grams;
    return factors;
}

} // namespace

std::optional<RunIntensity> intensityOf(const Run& run, const RunSummary& summary, const Settings& settings,
                                        const LoadOptions& options)
{
    const QString path = settings.value(setting::carbon).file;
    if (path.isEmpty())
        return std::nullopt;
    if (summary.intensity)
        return summary.intensity;
    try {
        const std::shared_ptr<const GridIntensity> grid = gridOfFile(path, options.logOptionsOf(path).timeZone);
        return summary.energy ? intensityDuring(run, summary, *grid) : RunIntensity();
    } catch (const Error& error) {
        return RunIntensity{.problem = locatedMessage(QFileInfo(path).fileName(), error.line(), error.message())};
    }
}

RunFactors factorsOf(const Workspace& workspace, const OpenRun& run, const TimeAxis& axis, const QString& usualIdle)
{
    const Settings& settings = workspace.settings;
    const RunSummary& summary = *run.summary;
    RunFactors factors{.whole = steadyFactors(settings),
                       .idle = settings.given(setting::idle).value_or(usualIdle),
                       .intensityFile = QFileInfo(settings.value(setting::carbon).file).fileName()};
    if (factors.idle.isEmpty() && settings == Settings())
        return factors;
    for (const std::vector<Phase>* phases : {&summary.spans, &summary.shownPhases, &summary.phases}) {
        for (const Phase& phase : *phases)
            factors.phases.insert(phase.name, factors.whole);
    }
    if (!factors.idle.isEmpty()) {
        if (const QString problem = addIdle(factors, run, axis, factors.idle); !problem.isEmpty())
            factors.problems << u"\"%1\" gives no idle power: %2"_s.arg(factors.idle, problem);
    }
    for (const QString& text : settings.texts(setting::work))
        addWork(factors, run, text);
    if (const std::optional<RunIntensity> intensity = intensityOf(*run.run, summary, settings, workspace.loadOptions))
        addIntensity(factors, *intensity);
    return factors;
}

QString evidentIdlePhase(const RunSummary& summary)
{
    for (const std::vector<Phase>* phases : {&summary.phases, &summary.spans}) {
        for (const Phase& phase : *phases) {
            if (phase.energy && phase.name.compare(u"idle", Qt::CaseInsensitive) == 0)
                return phase.name;
        }
    }
    return {};
}

void requireFactors(const Workspace& workspace, const TimeAxis& axis)
{
    for (const OpenRun* run : workspace.selectedRuns()) {
        if (const QStringList problems = factorsOf(workspace, *run, axis).problems; !problems.isEmpty())
            throw Error(run->label, 0, problems.first());
    }
}

} // namespace hws

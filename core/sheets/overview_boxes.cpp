#include "core/sheets/overview_boxes.h"

#include "core/analysis/findings/run_findings.h"
#include "core/analysis/logged_work.h"
#include "core/model/device_name.h"
#include "core/model/program_log.h"
#include "core/sheets/ledger/ledger_sentences.h"

#include <QDir>
#include <QFileInfo>

#include <cmath>
#include <map>

namespace hws {
namespace {

/// Sheets end up in reports that people mail, so they name files and never folders.
QString fileNameOf(const QString& path)
{
    return QFileInfo(QDir::cleanPath(path)).fileName();
}

void addTilesOfLog(Tiles& tiles, const Run& run, const RunSummary& summary, Factors factors)
{
    const Phase* job = jobInLongerRecording(run, summary);
    if (job)
        tiles.tiles.push_back({u"The job itself"_s, quantityText(job->energy, u"J"_s),
                               job->completeness.isComplete()
                                   ? u"in the %1 of its log"_s.arg(quantityText(job->duration, u"s"_s))
                                   : u"incomplete"_s});
    // What the logger has recorded before and after the job was not spent on its work.
    const bool isOfJob = job && !factors.work;
    if (!factors.work)
        factors.work = evidentWorkOf(run, summary, isOfJob ? std::optional(jobSpanName()) : std::nullopt);
    if (!factors.work || factors.work->figure.isEmpty())
        return;
    const Figure figure = figureOf(Quantity::EnergyPerWork, isOfJob ? *job : asOnePhase(run, summary), factors);
    const QString amount = u"%1 %2 %3s"_s.arg(isOfJob ? u"the job's, for"_s : u"for"_s,
                                              fixedNumber(factors.work->amount, 0), factors.work->unit);
    tiles.tiles.push_back({u"Energy per "_s + factors.work->unit, roundedNumber(figure.value) + u" J"_s,
                           figure.doubt.isEmpty() ? amount : u"incomplete"_s});
}

/// "256 GPUs, 64 CPUs in 64 ranks"
QString recordedDevicesText(const Run& run)
{
    std::map<DeviceKind, qint64> counts;
    std::set<QString> hosts;
    std::set<int> ranks;
    for (const Sampler& sampler : run.samplers) {
        if (sampler.isDerived || sampler.isDuplicate || sampler.hardware.isDetail())
            continue;
        ++counts[sampler.hardware.kind == DeviceKind::Memory ? DeviceKind::Other : sampler.hardware.kind];
        if (!sampler.host.isEmpty())
            hosts.insert(sampler.host);
        if (sampler.device.rank)
            ranks.insert(*sampler.device.rank);
    }
    QStringList parts;
    for (const auto& [kind, count] : counts) {
        // Beside GPUs or CPUs, the meter of a node or of its memory is no more hardware.
        if (kind <= DeviceKind::Cpu || parts.isEmpty())
            parts << countText(count, deviceNoun(kind));
    }
    QString text = parts.join(u", "_s);
    if (hosts.size() > 1 && counts.begin()->first != DeviceKind::Node)
        return text + u" on "_s + countText(std::ssize(hosts), u"node"_s);
    return ranks.size() > 1 ? text + u" in "_s + countText(std::ssize(ranks), u"rank"_s) : text;
}

/// "GPUs + CPUs", where the reader has no words of its own for what the energy covers.
QString spokenScope(const RunSummary& summary)
{
    if (summary.energyScope != Hardware().domain)
        return summary.energyScope;
    QStringList kinds;
    for (const DeviceKind kind : summary.energyKinds)
        kinds << deviceNoun(kind) + u's';
    return kinds.join(u" + "_s);
}

Tiles headlineTiles(const Run& run, const RunSummary& summary, const Factors& factors)
{
    const auto recorded = std::ranges::count(run.samplers, false, &Sampler::isDerived);
    const auto detail = [](const QString& usual, const QString& doubt) {
        return doubt.isEmpty() ? usual : u"incomplete"_s;
    };
    const Completeness& completeness = summary.completeness;
    Tiles tiles{{{u"Duration"_s, quantityText(summary.duration, u"s"_s),
                  detail(recordedDevicesText(run), completeness.timeDoubt)}}};
    if (summary.energy) {
        const Phase whole = asOnePhase(run, summary);
        QStringList scope{kilowattHoursText(figureOf(Quantity::Energy, whole, factors)), spokenScope(summary)};
        scope.removeAll(QString());
        tiles.tiles.push_back({u"Energy"_s, quantityText(summary.energy, u"J"_s),
                               detail(scope.join(u" · "_s), completeness.energyDoubt)});
        addTilesOfLog(tiles, run, summary, factors);
        for (const Quantity quantity : quantitiesBesideEnergy(factors)) {
            const Figure figure = figureOf(quantity, whole, factors);
            tiles.tiles.push_back({rowOf(quantity).title, figureText(figure), detail({}, figure.doubt)});
        }
        tiles.tiles.push_back({u"Mean power"_s, quantityText(summary.meanPower, u"W"_s),
                               detail(summary.hasMismatch() ? u"from the counter, not the readings"_s : QString(),
                                      completeness.energyDoubt)});
    } else if (recorded > 0) {
        QString why = summary.peakSampler ? u"unknown; see the doubts"_s : u"not recorded"_s;
        if (std::ranges::any_of(summary.samplers, &SamplerSummary::readsZero))
            why = u"no reading"_s;
        tiles.tiles.push_back({u"Energy"_s, dash(), why});
    }
    if (summary.peakSampler)
        tiles.tiles.push_back({recorded > 1 ? u"Peak power of one device"_s : u"Peak power"_s,
                               quantityText(summary.samplers[*summary.peakSampler].peakPower(), u"W"_s),
                               recorded > 1 ? deviceName(run.samplers[*summary.peakSampler]) : QString()});
    if (!run.stages.empty()) {
        tiles.tiles.push_back({u"Stages"_s, QString::number(run.stages.size())});
        tiles.tiles.push_back({u"Status"_s, runStatus(run)});
    }
    return tiles;
}

/// The sum over the devices that count; nothing if one of them has no reading.
std::optional<double> latestPower(const Run& run, const RunSummary& summary)
{
    std::optional<double> sum;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        if (!summary.samplers[index].isCounted || !summary.samplers[index].energy)
            continue;
        const Series* power = run.samplers[index].findSeries(SeriesRole::Power);
        if (!power || power->values.empty() || std::isnan(power->values.back()))
            return std::nullopt;
        sum = sum.value_or(0) + power->values.back();
    }
    return sum;
}

QString answerOfRun(const OpenRun& run)
{
    const RunSummary& summary = *run.summary;
    if (summary.ledger.isEmpty())
        return {};
    const QString answer = ledgerAnswer(*run.run, summary.ledger);
    return summary.completeness.energyDoubt.isEmpty() ? answer : u"The energy is incomplete. "_s + answer;
}

/// Of several runs, a note that only one has names it. A single run also says what could not be checked.
QStringList notesOfRuns(const std::vector<const OpenRun*>& runs)
{
    QStringList notes;
    if (runs.size() == 1) {
        notes << noLedgerSentence(runs.front()->summary->ledger) << runs.front()->summary->notes
              << findInRun(*runs.front()).notes;
        notes.removeAll(QString());
        return notes;
    }
    QHash<QString, int> uses;
    for (const OpenRun* run : runs) {
        for (const QString& note : run->summary->notes)
            ++uses[note];
    }
    for (const OpenRun* run : runs) {
        for (const QString& note : run->summary->notes)
            notes << (uses[note] == 1 ? run->label + u": "_s + note : note);
    }
    return notes;
}

QString warningSentence(const Warning& warning, bool namesFile)
{
    QStringList place;
    if (namesFile && !warning.file.isEmpty())
        place.append(fileNameOf(warning.file));
    if (warning.line > 0)
        place.append((place.isEmpty() ? u"Line "_s : u"line "_s) + QString::number(warning.line));
    return place.isEmpty() ? warning.message : place.join(u", "_s) + u": "_s + warning.message;
}

} // namespace

void addHeadline(Sheet& sheet, const OpenRun& run, const Factors& factors, const QString& footnote, bool isLive)
{
    Tiles tiles = headlineTiles(*run.run, *run.summary, factors);
    if (const std::optional<double> watts = isLive ? latestPower(*run.run, *run.summary) : std::nullopt)
        tiles.tiles.insert(tiles.tiles.begin(), {u"Now"_s, quantityText(watts, u"W"_s), u"the latest readings"_s});
    addBox(sheet, {.content = std::move(tiles), .footnote = footnote, .lead = answerOfRun(run)});
    Sentences errors;
    for (const Phase& stage : run.run->stages) {
        if (stage.outcome() == Phase::Outcome::Failed)
            errors.sentences.push_back(
                {u"%1 failed: %2"_s.arg(stage.name, stage.error.isEmpty() ? u"no message was recorded"_s : stage.error),
                 Sentences::Tone::Bad});
    }
    addBox(sheet, {u"Errors"_s, errors});
    if (errors.sentences.empty() && !run.summary->completeness.isComplete())
        addBox(sheet, {u"Incomplete"_s,
                       Sentences{{{incompleteText(u"this run"_s, run.summary->completeness), Sentences::Tone::Bad}}}});
    if (run.summary->likelyRanksPerNode > 0)
        addBox(sheet, {u"Counted more than once"_s,
                       Sentences{{{run.summary->warnings.front().message, Sentences::Tone::Bad}}}});
}

void addDoubts(Sheet& sheet, const std::vector<const OpenRun*>& runs, const std::vector<Warning>& aboutAll)
{
    constexpr size_t mostDoubts = 12;
    Sentences doubts;
    QStringList notes = notesOfRuns(runs);
    std::vector<Warning> warnings;
    bool namesFiles = runs.size() > 1;
    for (const OpenRun* run : runs) {
        const std::vector<Warning>& own = run->summary->warnings;
        // On a Summary, that one has a box of its own.
        warnings.insert(warnings.end(),
                        own.begin() + (runs.size() == 1 && run->summary->likelyRanksPerNode > 0 ? 1 : 0), own.end());
        namesFiles |= run->run->sources.size() > 1 || run->run->programLog;
    }
    std::ranges::stable_partition(warnings, &Warning::losesData);
    for (const Warning& warning : foldedAcrossFiles(aboutAll))
        doubts.sentences.push_back({warningSentence(warning, true), Sentences::Tone::Doubt});
    for (const Warning& warning : foldedAcrossFiles(warnings))
        doubts.sentences.push_back({warningSentence(warning, namesFiles), Sentences::Tone::Doubt});
    const size_t total = doubts.sentences.size();
    doubts.sentences.resize(std::min(total, mostDoubts));
    notes.removeDuplicates();
    for (const QString& note : std::as_const(notes))
        doubts.sentences.push_back({note});
    addBox(sheet, {total > 0 ? u"Doubts about the data"_s : u"About the figures"_s, doubts,
                   total > mostDoubts ? u"The list of warnings has %1 more."_s.arg(total - mostDoubts) : QString()});
}

void addLeftOutBox(Sheet& sheet, const Workspace& workspace)
{
    Sentences sentences;
    for (const Warning& warning : foldedAcrossFiles(workspace.leftOut))
        sentences.sentences.push_back({warningSentence(warning, true), warning.kind == WarningKind::Ignored
                                                                           ? Sentences::Tone::Neutral
                                                                           : Sentences::Tone::Doubt});
    addBox(sheet, {u"Files that were left out"_s, sentences});
}

void addFactBoxes(Sheet& sheet, const Run& run)
{
    std::vector<std::pair<QString, Table>> groups;
    std::map<QString, size_t> places;
    const auto add = [&](const QString& group, const QString& name, const QString& text) {
        const auto [place, isNew] = places.try_emplace(group, groups.size());
        Table& table =
            (isNew ? groups.emplace_back(group, Table{{u"Fact"_s, u"Value"_s}}) : groups[place->second]).second;
        table.rows.push_back({{{name}, {text}}});
    };
    const QString overview = u"Overview"_s;
    QStringList files;
    for (const Source& source : run.sources)
        files.append(fileNameOf(source.path));
    if (!run.facts.empty() || files.size() > 1)
        add(overview, files.size() > 1 ? u"Files"_s : u"File"_s, listText(files));
    for (const Fact& fact : run.facts)
        add(fact.group.isEmpty() ? overview : fact.group, fact.name, fact.text());
    for (auto& [group, table] : groups)
        addBox(sheet, {group, std::move(table)});
}

} // namespace hws

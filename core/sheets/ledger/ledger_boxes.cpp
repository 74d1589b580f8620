#include "core/sheets/ledger/ledger_boxes.h"

#include "core/model/device_name.h"
#include "core/sheets/ledger/ledger_advice.h"
#include "core/sheets/ledger/ledger_sentences.h"
#include "core/sheets/table_columns.h"
#include "core/workspace/tracks/ledger_lanes.h"

namespace hws {
namespace {

QString ledgerTitle(const QString& doubt)
{
    return markedIfIncomplete(u"Where the energy went"_s, doubt);
}

/// To the part's stretches on the Timeline, beside the device that the others wait for.
Link linkOfPart(const OpenRun& run, const TimeAxis& axis, LedgerPart part)
{
    const Ledger& ledger = run.summary->ledger;
    if (part == LedgerPart::Other)
        return {};
    const Range whole{ledger.timeline.front().time.low, ledger.timeline.back().time.high};
    Range shown = ledger[part].extent.span() > 0 ? ledger[part].extent : whole;
    const double margin = shown.span() / 4;
    shown = {std::max(shown.low - margin, whole.low), std::min(shown.high + margin, whole.high)};
    Link link{.run = run.id, .zoom = shown.shifted(ledgerOffset(run, axis))};
    const std::vector<size_t> culprits = part == LedgerPart::Unused ? ledger.unusedSamplers() : ledger[part].waitsFor;
    if (!culprits.empty()) {
        link.device = run.run->samplers[culprits.front()].device;
        link.isCulprit = true;
    }
    return link;
}

/// The rows are those of Ledger::parts().
Table partsTable(const Ledger& ledger, const Factors& factors)
{
    constexpr size_t shareColumn = 2;
    const std::vector<Quantity> further = quantitiesBesideEnergy(factors);
    Table table{.columns = {u"Part"_s, u"Energy"_s, u"Share"_s,
                            ledger.kind == DeviceKind::Gpu ? u"GPU-hours"_s : u"CPU-hours"_s},
                .stackedColumn = shareColumn};
    for (const Quantity quantity : further)
        table.columns << rowOf(quantity).title;
    for (const LedgerPart part : ledger.parts()) {
        const Phase asPhase{.energy = ledger[part].joules};
        Table::Cell share = quantityCell(ledger.percentOf(part), u"%"_s);
        share.bar = ledger.percentOf(part) / 100;
        share.barColor = partColor(part);
        std::vector cells{Table::Cell{partTitle(ledger, part)},
                          figureCell(figureOf(Quantity::Energy, asPhase, factors)), share, Table::Cell{dash()}};
        if (const double hours = ledger[part].deviceSeconds / 3600; part != LedgerPart::Other)
            cells.back() = {.text = fixedNumber(hours, hours < 1 ? 3 : 1), .value = hours};
        for (const Quantity quantity : further)
            cells.push_back(figureCell(figureOf(quantity, asPhase, factors)));
        table.rows.push_back({std::move(cells)});
    }
    return table;
}

Box partsBox(const Ledger& ledger, Table table, const QString& lead, const QString& doubt)
{
    QString footnote = u"Waste is the most that could be saved, and no promise."_s;
    if (ledger[LedgerPart::Other].joules > 0)
        footnote += u" What is not judged is the energy of other devices, and of those that give no evidence."_s;
    return {.title = ledgerTitle(doubt), .content = std::move(table), .footnote = footnote, .lead = lead};
}

Box adviceBox(const OpenRun& run, const std::function<Link(LedgerPart)>& linkOf)
{
    const Ledger& ledger = run.summary->ledger;
    Sentences advice;
    for (const LedgerPart part : ledger.wasteByEnergy()) {
        const bool isWorthAdvice = ledger.percentOf(part) >= largePartPercent || part == LedgerPart::Unused;
        if (const QString text = isWorthAdvice ? adviceOn(run, part) : QString(); !text.isEmpty())
            advice.sentences.push_back({text, Sentences::Tone::Neutral, linkOf(part)});
    }
    return {u"What to try"_s, std::move(advice)};
}

/// "Stalls, waiting for GPU 2, after “Saving …”"
QString causeText(const Run& run, const Ledger& ledger)
{
    const std::optional<LedgerPart> part = mainCause(ledger);
    if (!part)
        return ledger.isEmpty() ? u"Not judged"_s : QString();
    const Ledger::Entry& entry = ledger[*part];
    QString text = partTitle(ledger, *part);
    if (*part == LedgerPart::Unused)
        text += u": "_s + countText(entry.count, judgedNoun(ledger));
    if (!entry.waitsFor.empty())
        text += u", waiting for "_s + deviceListText(run.samplers, entry.waitsFor);
    if (entry.after && !entry.after->isStep)
        text += u", after “%1”"_s.arg(entry.after->gist);
    return text;
}

/// How much was wasted, and which run wasted most.
QString fleetAnswer(const Fleet& fleet)
{
    const OpenRun& worst = *fleet.members.front().run;
    const double joules = worst.summary->ledger.wastedJoules().value_or(0);
    if (fleet.sum.isHealthy() || joules <= 0)
        return wasteSentence(fleet.sum);
    return u"%1 Of the %2, %3 wasted most: %4."_s.arg(wasteSentence(fleet.sum),
                                                      countText(std::ssize(fleet.members), u"run"_s), worst.label,
                                                      quantityText(joules, u"J"_s));
}

Box runsOfFleetBox(const Fleet& fleet)
{
    const std::vector<Quantity> further = quantitiesBesideEnergy(fleet.factors);
    Table table{{u"Run"_s, u"Time"_s, u"Energy"_s, u"Wasted"_s, u"Share"_s}};
    for (const Quantity quantity : further)
        table.columns << rowOf(quantity).title + u" of the waste"_s;
    table.columns << u"Mostly"_s;
    for (const auto& [run, factors] : fleet.members) {
        const Ledger& ledger = run->summary->ledger;
        const Phase whole = asOnePhase(*run->run, *run->summary);
        const Phase wasted{.energy = whole.waste, .completeness = whole.completeness};
        std::vector cells{Table::Cell{run->label}, figureCell(figureOf(Quantity::Time, whole, factors)),
                          figureCell(figureOf(Quantity::Energy, whole, factors)),
                          figureCell(figureOf(Quantity::Energy, wasted, factors)),
                          figureCell(figureOf(Quantity::Waste, whole, factors))};
        for (const Quantity quantity : further)
            cells.push_back(figureCell(figureOf(quantity, wasted, factors)));
        cells.push_back({causeText(*run->run, ledger)});
        table.rows.push_back({std::move(cells), Link{.run = run->id}});
    }
    for (const Warning& file : fleet.unread) {
        std::vector<Table::Cell> cells(size_t(table.columns.size()), Table::Cell{dash()});
        cells.front().text = file.file;
        cells.back().text = u"Not read: "_s + file.message;
        table.rows.push_back({std::move(cells)});
    }
    dropEmptyColumns(table);
    return {u"Runs, the most waste first"_s, std::move(table)};
}

/// The answer of one run, with its parts and the advice.
void addAnswerOfRun(Sheet& sheet, const OpenRun& run, const TimeAxis& axis, const Factors& factors)
{
    const Ledger& ledger = run.summary->ledger;
    const QString answer = ledger.isEmpty() ? noLedgerSentence(ledger) : ledgerAnswer(*run.run, ledger);
    Sheet boxes = ledgerBoxes(run, axis, factors);
    if (!boxes.empty())
        boxes.front().lead = answer;
    else if (!answer.isEmpty())
        boxes.push_back(
            {ledgerTitle(ledger.isEmpty() ? QString() : run.summary->completeness.energyDoubt), Sentences{{{answer}}}});
    std::ranges::move(boxes, std::back_inserter(sheet));
}

} // namespace

Sheet ledgerBoxes(const OpenRun& run, const TimeAxis& axis, const Factors& factors)
{
    constexpr qsizetype mostNarrowColumns = 5;
    const Ledger& ledger = run.summary->ledger;
    if (ledger.isEmpty() || ledger.isHealthy())
        return {};
    // A run that keeps only its figures has no stretches to lead to.
    const auto linkOf = [&](LedgerPart part) { return ledger.timeline.empty() ? Link() : linkOfPart(run, axis, part); };
    Table table = partsTable(ledger, factors);
    for (size_t row = 0; const LedgerPart part : ledger.parts()) {
        // The kilowatt-hours are left to the answer, so that the table fits half the width.
        table.rows[row].cells[1].text = quantityText(ledger[part].joules, u"J"_s);
        table.rows[row++].link = linkOf(part);
    }
    const bool isNarrow = table.columns.size() <= mostNarrowColumns;
    Sheet boxes;
    addBox(boxes, partsBox(ledger, std::move(table), {}, run.summary->completeness.energyDoubt));
    boxes.front().isNarrow = isNarrow;
    addBox(boxes, adviceBox(run, linkOf));
    return boxes;
}

Sheet fleetSheet(const Workspace& workspace)
{
    const Fleet fleet = fleetOf(workspace);
    Sheet sheet;
    if (fleet.members.size() + fleet.unread.size() > 1) {
        if (!fleet.sum.isEmpty())
            addBox(sheet, partsBox(fleet.sum, partsTable(fleet.sum, fleet.factors), fleetAnswer(fleet),
                                   fleet.whole.completeness.energyDoubt));
        addBox(sheet, runsOfFleetBox(fleet));
        return sheet;
    }
    if (fleet.members.empty())
        return sheet;
    const auto& [run, factors] = fleet.members.front();
    const Phase whole = asOnePhase(*run->run, *run->summary);
    QStringList figures{figureCell(figureOf(Quantity::Energy, whole, factors)).text + u" in "_s +
                        figureCell(figureOf(Quantity::Time, whole, factors)).text};
    for (const Quantity quantity : quantitiesBesideEnergy(factors))
        figures << u"%1 %2"_s.arg(rowOf(quantity).key, figureText(figureOf(quantity, whole, factors)));
    Sentences headline{{{whole.energy ? figures.join(u"; "_s) : u"No energy was recorded."_s}}};
    if (!whole.completeness.isComplete())
        headline.sentences.push_back({incompleteText(u"this run"_s, whole.completeness), Sentences::Tone::Bad});
    addBox(sheet, {{}, std::move(headline)});
    addAnswerOfRun(sheet, *run, TimeAxis(workspace), factors);
    return sheet;
}

} // namespace hws

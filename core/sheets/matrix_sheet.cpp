#include "core/sheets/matrix_sheet.h"

#include "core/analysis/findings/run_findings.h"
#include "core/sheets/finding_boxes.h"
#include "core/sheets/scaling_boxes.h"

#include <cmath>

namespace hws {
namespace {

std::set<std::pair<RunId, QString>> oddQuantities(const Matrix& matrix)
{
    std::set<std::pair<RunId, QString>> odd;
    for (const Finding& finding : matrix.findings) {
        if (finding.kind != Finding::Kind::Outlier)
            continue;
        for (const QString& quantity : finding.quantities)
            odd.emplace(finding.runs.front(), quantity);
    }
    return odd;
}

Table campaignTable(const Matrix& matrix)
{
    const Campaign& campaign = matrix.campaign;
    Table table{.columns = {u"Run"_s}};
    for (const Campaign::Entry& entry : campaign.entries)
        table.rows.push_back({.cells = {{entry.run->label}}, .link = {.run = entry.run->id}});

    for (size_t index = 0; index < campaign.categories.size(); ++index) {
        const Category& category = campaign.categories[index];
        if (category.values.size() < 2)
            continue;
        table.columns << category.spokenName();
        for (size_t entry = 0; entry < table.rows.size(); ++entry) {
            Table::Cell& cell = table.rows[entry].cells.emplace_back(Table::Cell{campaign.value(entry, index)});
            if (category.isOrdered())
                cell.value = category.numbers[size_t(campaign.entries[entry].place[index])];
        }
    }

    const std::set<std::pair<RunId, QString>> odd = oddQuantities(matrix);
    for (const std::vector<PeerMeasure>* measures : {&campaign.measures, &campaign.details}) {
        for (const PeerMeasure& measure : *measures) {
            table.columns << measure.name;
            for (size_t entry = 0; entry < table.rows.size(); ++entry) {
                const double value = measure.values[entry];
                Table::Cell cell = quantityCell(std::isnan(value) ? std::nullopt : std::optional(value), measure.unit);
                if (odd.contains({campaign.entries[entry].run->id, measure.name}))
                    cell.mark = Table::Mark::Outlier;
                table.rows[entry].cells.push_back(std::move(cell));
            }
        }
    }
    return table;
}

Sentences campaignDoubts(const Campaign& campaign)
{
    std::vector<Warning> warnings = campaign.warnings;
    for (const Campaign::Entry& entry : campaign.entries) {
        if (const Completeness& completeness = entry.run->summary->completeness; !completeness.isComplete())
            warnings.push_back({.message = incompleteText(entry.run->label, completeness)});
    }
    constexpr size_t mostShown = 20;
    Sentences doubts;
    for (size_t index = 0; index < std::min(warnings.size(), mostShown); ++index)
        doubts.sentences.push_back({warnings[index].text(), Sentences::Tone::Doubt});
    if (warnings.size() > mostShown)
        doubts.sentences.push_back({u"And %1 more."_s.arg(warnings.size() - mostShown), Sentences::Tone::Doubt});
    return doubts;
}

} // namespace

bool hasMatrix(const Workspace& workspace)
{
    try {
        return workspace.selectedRuns().size() > 1 &&
               looksLikeCampaign(placeRuns(workspace.selectedRuns(), workspace.matrix), workspace.matrix);
    } catch (const Error&) {
        return true;
    }
}

Sheet matrixSheet(const Workspace& workspace, const Catalog& catalog)
{
    if (!hasMatrix(workspace))
        return {};
    try {
        Analysis analysis =
            analyse(workspace.selectedRuns(), analyseMatrix(workspace.selectedRuns(), workspace.matrix));
        // Each run's Summary says what could not be checked in it.
        for (const OpenRun* run : workspace.selectedRuns()) {
            for (const QString& note : findInRun(*run).notes)
                analysis.found.notes.removeAll(note);
        }
        Sheet sheet = analysisSheet(analysis, catalog.timeAxis);
        addBox(sheet, {u"Left out"_s, campaignDoubts(analysis.matrix.campaign)});
        addBox(sheet, {u"Runs"_s, campaignTable(analysis.matrix)});
        addScalingBoxes(sheet, analysis.matrix);
        return sheet;
    } catch (const Error& error) {
        return {{u"The matrix cannot be worked out"_s, Sentences{{{error.text(), Sentences::Tone::Bad}}}}};
    }
}

} // namespace hws

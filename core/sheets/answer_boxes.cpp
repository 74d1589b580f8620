#include "core/sheets/answer_boxes.h"

#include "core/sheets/table_columns.h"
#include "core/workspace/answers.h"
#include "core/workspace/settings/table.h"
#include "core/workspace/tracks/lanes.h"

namespace hws {
namespace {

/// A token takes millijoules, so it has more digits than an energy.
Table::Cell perWorkCell(std::optional<double> joules, const Answers::Figures& figures)
{
    if (!joules || !figures.work)
        return {dash()};
    const double each = *joules / figures.work->amount;
    const QString unit = figures.work->unit.isEmpty() ? u"unit"_s : figures.work->unit;
    return {.text = markedIfIncomplete(u"%1 J/%2"_s.arg(roundedNumber(each), unit), figures.doubt),
            .value = each,
            .unit = u"J"_s,
            .isIncomplete = !figures.doubt.isEmpty()};
}

Table::Row answerRow(const QString& name, const Answers::Figures& figures, std::optional<double> idlePower)
{
    return {std::vector{Table::Cell{name}, quantityCell(figures.energy, u"J"_s, figures.doubt),
                        quantityCell(figures.aboveIdle, u"J"_s, figures.doubt), quantityCell(idlePower, u"W"_s),
                        perWorkCell(figures.energy, figures), perWorkCell(figures.aboveIdle, figures)}};
}

} // namespace

void addAnswerBoxes(Sheet& sheet, const std::vector<const OpenRun*>& runs, const TimeAxis& axis,
                    const Settings& settings)
{
    if (!settings.has(setting::idle) && !settings.has(setting::work))
        return;
    const bool isAlone = runs.size() == 1;
    Table table{{isAlone ? u"Phase"_s : u"Run"_s, u"Energy"_s, u"Above idle"_s, u"Idle power"_s,
                 u"For each unit of work"_s, u"The same above idle"_s}};
    Sentences problems;
    for (const OpenRun* run : runs) {
        const Answers answers = answersOf(*run, axis, settings);
        for (const QString& problem : answers.problems)
            problems.sentences.push_back({u"In %1, %2."_s.arg(run->label, problem), Sentences::Tone::Doubt});
        if (answers.whole.aboveIdle || answers.whole.work)
            table.rows.push_back(answerRow(isAlone ? u"Whole run"_s : run->label, answers.whole, answers.idlePower));
        QStringList names;
        for (const std::vector<Phase>* phases : {&run->summary->shownPhases, &run->summary->spans}) {
            for (const Phase& phase : isAlone&& answers.idlePower && run->summary->phases.size() > 1
                                          ? std::span(*phases)
                                          : std::span<const Phase>())
                names << phase.name;
        }
        for (const QString& text : settings.texts(setting::work)) {
            if (const std::optional<QString> phase = parseWork(text).value_or(Work()).phase;
                phase && answers.phases.contains(*phase))
                names << *phase;
        }
        names.removeDuplicates();
        for (const QString& name : std::as_const(names))
            table.rows.push_back(answerRow((isAlone ? QString() : run->label + u": "_s) + shownPhaseName(name),
                                           answers.phases.value(name), std::nullopt));
    }
    dropEmptyColumns(table);
    const bool hasIdle = settings.has(setting::idle);
    addBox(sheet, {u"Not answered"_s, std::move(problems)});
    addBox(sheet, {hasIdle ? u"Above idle"_s : u"Energy per work"_s, std::move(table),
                   hasIdle ? u"Each device's mean power in \"%1\" is taken off for all of its time."_s.arg(
                                 settings.value(setting::idle))
                           : QString()});
}

} // namespace hws

#include "core/export/answers_json.h"

namespace hws {
namespace {

void writeAnswerFigures(JsonWriter& json, const Answers::Figures& figures, bool hasIdle)
{
    if (hasIdle)
        json.field("energy_above_idle_j", figures.aboveIdle);
    if (const std::optional<Work>& work = figures.work) {
        json.field("work", work->amount)
            .field("work_unit", work->unit.isEmpty() ? std::nullopt : std::optional(work->unit));
        json.field("energy_per_work_j", figures.perWork());
    }
}

} // namespace

void writeAnswers(JsonWriter& json, const Answers& answers)
{
    if (answers.idlePower)
        json.field("idle_power_w", answers.idlePower);
    writeAnswerFigures(json, answers.whole, answers.idlePower.has_value());
}

void writeAnswers(JsonWriter& json, const Answers& answers, const QString& phase)
{
    writeAnswerFigures(json, answers.phases.value(phase), answers.idlePower.has_value());
}

} // namespace hws

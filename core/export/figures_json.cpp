#include "core/export/figures_json.h"

namespace hws {

void writeGivenFigures(JsonWriter& json, const Phase& phase, const Factors& factors)
{
    if (const std::optional<Work>& work = factors.work) {
        json.field("work", work->amount);
        json.field("work_unit", work->unit.isEmpty() ? std::nullopt : std::optional(work->unit));
    }
    for (const Quantity quantity : givenQuantities(factors))
        json.field(rowOf(quantity).dataKey, figureOf(quantity, phase, factors).value);
}

void writeGivenFigures(JsonWriter& json, const Phase& whole, const RunFactors& factors)
{
    if (factors.idlePower)
        json.field("idle_power_w", factors.idlePower);
    writeGivenFigures(json, whole, factors.whole);
}

} // namespace hws

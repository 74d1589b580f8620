#include "core/model/expectation.h"

namespace hws {

void Expectation::widen(Range range, Witness witness)
{
    if (!first || range.low < first->time)
        first = {range.low, witness};
    if (!last || range.high > last->time)
        last = {range.high, witness};
}

void Expectation::shift(double seconds)
{
    if (!first)
        return;
    first->time += seconds;
    last->time += seconds;
}

void Expectation::keepWithin(Range range)
{
    if (!first)
        return;
    first->time = std::clamp(first->time, range.low, range.high);
    last->time = std::clamp(last->time, range.low, range.high);
}

} // namespace hws

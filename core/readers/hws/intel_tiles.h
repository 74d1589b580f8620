#pragma once

#include "core/readers/hws/value_list.h"

namespace hws {

/// An Intel GPU with several tiles writes their readings in turn into one list. Adds a series for each tile, and for
/// the clock and the throttle reasons one for the whole device. False where the list is no such thing.
bool addTileSeries(Sampler& sampler, const Fact& leaf, const QString& unit, const ValueList& list);

} // namespace hws

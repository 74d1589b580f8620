#pragma once

#include "core/model/phase.h"
#include "core/workspace/output/json_writer.h"

namespace hws {

/// Adds a key to the open object for the waste, and for each quantity that the factors give.
void writeGivenFigures(JsonWriter& json, const Phase& phase, const Factors& factors);

/// The same for a whole run, with its idle power.
void writeGivenFigures(JsonWriter& json, const Phase& whole, const RunFactors& factors);

} // namespace hws

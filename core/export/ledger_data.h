#pragma once

#include "core/workspace/fleet.h"
#include "core/workspace/output/json_writer.h"

namespace hws {

/// The keys waste_j and ledger. Without a run, as for a sum, no devices are named.
void writeLedger(JsonWriter& json, const Ledger& ledger, const Factors& factors, const Run* run);

QByteArray fleetJson(const Fleet& fleet);
/// A row for each run and part.
QByteArray fleetCsv(const Fleet& fleet);

} // namespace hws

#pragma once

#include "core/readers/reader.h"

namespace hws {

/// For the JSON that Prometheus answers a query with.
Reader prometheusReader();

} // namespace hws

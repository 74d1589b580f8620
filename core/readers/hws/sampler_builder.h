#pragma once

#include "core/readers/hws/document_context.h"

namespace hws {

/// Reads the map of one sampler. `sampler` brings what the document around it knows: rank, host, shared events, and a
/// device name in case the map has none.
Sampler buildSampler(const DocumentContext& context, const YamlNode& node, Sampler sampler);

} // namespace hws

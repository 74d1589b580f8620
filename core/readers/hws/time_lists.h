#pragma once

#include "core/readers/hws/document_context.h"

namespace hws {

/// Seconds, from `{unit, values}` or from PLSSVM's bare `[2ms, 104ms]`. Returns nothing where the list is missing, and
/// throws Error for what is no time.
std::optional<Column> readTimes(const DocumentContext& context, const YamlNode& node);

std::vector<Event> readEvents(const DocumentContext& context, const YamlNode& node);

/// Puts the samples into time order, and warns that they were not.
void sortSamples(const DocumentContext& context, Sampler& sampler);

/// Finds the samples that follow a pause.
void markResumptions(Sampler& sampler);

} // namespace hws

#pragma once

#include "core/readers/hws/document_reader.h"

namespace hws {

/// hws appends to its file, so the documents may belong to several runs, whose energy must never be summed.
std::vector<Run> splitIntoRuns(std::vector<Document> documents);

} // namespace hws

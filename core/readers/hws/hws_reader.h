#pragma once

#include "core/readers/reader.h"

namespace hws {

/// Its keys stand within other text, as in a script or a note.
bool merelyMentionsHws(const QByteArray& head);

std::optional<int> statedHwsRank(const QByteArray& head);

bool isHwsRecording(const QByteArray& head);
std::vector<Run> readHwsRecording(Input& input, const TrimSampler& trim);

} // namespace hws

#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// What a workspace file holds in the place of the logs that were given to these runs. It opens to the same figures,
/// but has the text only of the lines that may travel.
QByteArray logExcerpt(const Workspace& workspace, const std::vector<const OpenRun*>& runs);

} // namespace hws

#pragma once

#include "core/workspace/workspace.h"

namespace hws {

/// Without the dot.
constexpr QLatin1StringView workspaceSuffix("hwsw");

/// Decides by content, or by the suffix where the content is damaged.
bool isWorkspaceFile(const QString& path);

/// Writes atomically. Throws Error.
void saveWorkspace(const Workspace& workspace, const QString& path, bool includeRecordings);

struct OpenedWorkspace {
    Workspace workspace;
    /// Names each recording that is missing or unreadable. The rest is open.
    std::vector<Warning> warnings;
};

/// Loads the recordings too. What `overrides` sets takes the place of the stored load options. Throws Error for a file
/// that is damaged or too new, and Cancelled.
OpenedWorkspace openWorkspace(const QString& path, LoadProgress* progress = nullptr, const LoadOptions& overrides = {});

} // namespace hws

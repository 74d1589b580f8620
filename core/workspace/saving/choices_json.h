#pragma once

#include "core/workspace/workspace.h"

#include <QJsonObject>

namespace hws {

// The part of a workspace file that is not about its recordings. A key that is absent or damaged keeps its default.

QJsonObject choicesToJson(const Workspace& workspace);
void applyChoices(const QJsonObject& json, Workspace& workspace);

QJsonObject runChoicesToJson(const OpenRun& run);
void applyRunChoices(const QJsonObject& json, OpenRun& run);

QJsonObject loadOptionsToJson(const LoadOptions& options);
LoadOptions loadOptionsFromJson(const QJsonObject& json);

QJsonObject logOptionsToJson(const LogOptions& options);
LogOptions logOptionsFromJson(const QJsonObject& json);

} // namespace hws

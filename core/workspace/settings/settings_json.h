#pragma once

#include "core/workspace/settings/settings.h"

#include <QJsonObject>

namespace hws {

/// Turns the path of a file into the one that is stored, or back.
using PathChange = std::function<QString(const QString&)>;

/// Adds a key for each setting that is given.
void addSettingsToJson(QJsonObject& json, const Settings& settings, const PathChange& storedPath);

/// Reads the settings that are kept. One whose key is absent, empty or damaged is not given.
Settings settingsFromJson(const QJsonObject& json, const PathChange& usablePath);

} // namespace hws

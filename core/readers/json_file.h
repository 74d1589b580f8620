#pragma once

#include <QJsonDocument>

namespace hws {

/// Throws an Error that names the line and column of broken JSON.
QJsonDocument parseJson(const QByteArray& json, const QString& file);

} // namespace hws

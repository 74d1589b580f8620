#pragma once

#include <QIODevice>
#include <QStringList>

#include <functional>

namespace hws {

/// Writes `path` atomically: after any failure the old file is whole. Throws Error when writing fails, and when
/// `path` is one of `inputs`, under whatever name.
void writeFile(const QString& path, const QStringList& inputs, const std::function<void(QIODevice&)>& write);
void writeFile(const QString& path, const QStringList& inputs, const QByteArray& contents);

} // namespace hws

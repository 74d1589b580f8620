#pragma once

#include <QByteArray>
#include <QByteArrayList>
#include <QString>

#include <vector>

namespace hws {

/// The page around its data: `index` is JSON, and the blocks are Base64.
QByteArrayList pageHtml(const QString& title, const QByteArray& index, const std::vector<QByteArray>& blocks);

} // namespace hws

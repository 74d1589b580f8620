#pragma once

#include "core/readers/reader.h"

namespace hws {

/// Either file of a job in a ClusterCockpit archive: meta.json, or data.json.
bool isJobArchive(const QByteArray& head);

/// Reads the other one along with it.
std::vector<Run> readJobArchive(Input& input, ReadContext& context);

/// The path is a meta.json whose data is among `paths` too, and so brings it along.
bool isMetaOfListedJob(const QString& path, const QStringList& paths);

} // namespace hws

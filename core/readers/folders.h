#pragma once

#include "core/readers/file_job.h"

namespace hws {

/// A job for each file, and for each file in a folder. A folder that cannot be listed adds an error.
std::vector<FileJob> listFiles(const QStringList& paths, LoadResult& result);

/// Files of a folder that are no recordings give one warning for the folder, and an error if there is nothing else.
/// A stub with the suffix of the recordings beside it is a run or a rank that was lost, and is named by itself.
void dropForeignFiles(std::vector<FileJob>& jobs, LoadResult& result);

} // namespace hws

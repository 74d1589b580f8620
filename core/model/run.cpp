#include "core/model/run.h"

#include <QFileInfo>

#include <chrono>
#include <filesystem>

namespace hws {

Source Source::at(const QString& path)
{
    const QFileInfo file(path);
    // QFileInfo::lastModified() converts to local time, which makes the loading threads share the time zone's state.
    std::error_code error;
    const auto written = std::filesystem::last_write_time(file.filesystemFilePath(), error);
    if (error || !file.isFile())
        return {.path = path};
    const auto sinceEpoch = std::chrono::file_clock::to_sys(written).time_since_epoch();
    return {.path = path,
            .size = file.size(),
            .modified = std::chrono::duration_cast<std::chrono::milliseconds>(sinceEpoch).count()};
}

bool Source::changedOnDisk() const
{
    if (std::ranges::any_of(companions, &Source::changedOnDisk))
        return true;
    if (!embedded.isEmpty())
        return false;
    const Source now = at(path);
    return now.modified != 0 && (now.size != size || now.modified != modified);
}

} // namespace hws

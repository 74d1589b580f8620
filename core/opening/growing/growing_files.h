#pragma once

#include "core/opening/growing/growing_file.h"

#include <map>
#include <mutex>

namespace hws {

/// The inputs of one window, and how far each has been read. Any thread may call it.
class GrowingFiles
{
public:
    explicit GrowingFiles(bool followsFiles)
        : m_followsFiles(followsFiles)
    {
    }

    /// Pipes are taken as they come either way.
    void setFollowsFiles(bool follows) { m_followsFiles = follows; }

    Input open(Source& source, LoadProgress* progress, bool waitsForRows);
    Growth look(const Source& source, qsizetype oldLines, LoadProgress* progress);
    void drainPipes(LoadProgress* progress);

    bool hasOpenPipe() const { return m_openPipes > 0; }
    bool holdsPipe(const QString& path);

private:
    struct Entry {
        std::mutex mutex;
        std::optional<GrowingFile> file;
        bool countsAsOpenPipe = false;
    };

    Entry& entryOf(const QString& path);
    void countPipe(Entry& entry);

    std::atomic<bool> m_followsFiles;
    std::atomic<int> m_openPipes = 0;
    std::mutex m_mutex;
    std::map<QString, Entry> m_entries;
};

} // namespace hws

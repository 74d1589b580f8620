#include "core/opening/growing/growing_files.h"

namespace hws {

Input GrowingFiles::open(Source& source, LoadProgress* progress, bool waitsForRows)
{
    if (!source.embedded.isEmpty() || (!m_followsFiles && canBeReadAgain(source)))
        return openSource(source, progress);
    Entry& entry = entryOf(source.path);
    const std::scoped_lock lock(entry.mutex);
    const bool isNew = !entry.file;
    GrowingFile& file = entry.file ? *entry.file : entry.file.emplace(source.path);
    Input input = file.open(source, progress, waitsForRows && isNew);
    countPipe(entry);
    return input;
}

Growth GrowingFiles::look(const Source& source, qsizetype oldLines, LoadProgress* progress)
{
    Entry& entry = entryOf(source.path);
    const std::scoped_lock lock(entry.mutex);
    if (!source.embedded.isEmpty())
        return {};
    if (std::ranges::any_of(source.companions, &Source::changedOnDisk) || (!entry.file && source.changedOnDisk()))
        return {Growth::Kind::ToBeReadAgain};
    if (!entry.file)
        return {};
    Growth growth = entry.file->look(source, oldLines, progress);
    countPipe(entry);
    return growth;
}

void GrowingFiles::drainPipes(LoadProgress* progress)
{
    const std::scoped_lock all(m_mutex);
    for (auto& [path, entry] : m_entries) {
        if (const std::unique_lock lock(entry.mutex, std::try_to_lock); lock && entry.file) {
            entry.file->drain(progress);
            countPipe(entry);
        }
    }
}

bool GrowingFiles::holdsPipe(const QString& path)
{
    Entry& entry = entryOf(path);
    const std::scoped_lock lock(entry.mutex);
    return entry.file && entry.file->holdsPipe();
}

GrowingFiles::Entry& GrowingFiles::entryOf(const QString& path)
{
    const std::scoped_lock lock(m_mutex);
    return m_entries[path];
}

void GrowingFiles::countPipe(Entry& entry)
{
    const bool isOpen = entry.file && entry.file->isOpenPipe();
    m_openPipes += int(isOpen) - int(std::exchange(entry.countsAsOpenPipe, isOpen));
}

} // namespace hws

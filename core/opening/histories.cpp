#include "core/opening/histories.h"

#include "core/model/parallel.h"

#include <QFileInfo>

#include <map>

namespace hws {
namespace {

void combineHistory(const std::vector<ReadFile*>& files, LoadProgress* progress)
{
    ReadFile& first = *files.front();
    const bool isOnePlannedRun = !first.source.job.isEmpty();
    std::vector<std::any> parts;
    std::vector<Source> sources;
    parts.reserve(files.size());
    sources.reserve(files.size());
    for (ReadFile* file : files) {
        parts.push_back(std::move(file->part));
        sources.push_back(file->source);
        // So a reload and a workspace file read just these together again.
        if (!isOnePlannedRun)
            sources.back().job = QFileInfo(first.source.path).absoluteFilePath();
    }
    try {
        std::vector<std::vector<Run>> runs = locatingErrors(first.source.path, [&] {
            return first.historyReader->combineParts(std::move(parts), first.source.log, progress);
        });
        for (size_t index = 0; index < files.size(); ++index) {
            for (Run& run : runs[index]) {
                run.sources = sources;
                (isOnePlannedRun ? first : *files[index]).runs.push_back(std::move(run));
            }
        }
    } catch (const Error& error) {
        first.error = error;
    } catch (const std::bad_alloc&) {
        first.error = Error(first.source.path, 0, u"there is not enough memory for its history; open fewer files"_s);
    }
}

bool mayBePartOfHistory(const PlannedFile& file)
{
    if (file.reader)
        return file.reader->readPart != nullptr;
    // Looking into a pipe would consume it.
    if (!canBeReadAgain(file.source))
        return file.source.path == standardInputPath || QFileInfo::exists(file.source.path);
    try {
        const Input input = openSource(file.source);
        return std::ranges::any_of(readers(), [&](const Reader& reader) {
            return reader.readPart && reader.recognises(input.head(), file.source.log);
        });
    } catch (const Error&) {
        // Reading it will name the fault.
        return false;
    }
}

} // namespace

bool mayHoldHistory(const Plan& plan)
{
    std::atomic<bool> isFound = false;
    parallelFor(plan.runs.size(), [&](size_t run) {
        if (!isFound && std::ranges::any_of(plan.runs[run].files, mayBePartOfHistory))
            isFound = true;
    });
    return isFound;
}

void combineHistories(std::vector<std::vector<ReadFile>>& read, LoadProgress* progress)
{
    std::map<std::pair<const Reader*, QString>, std::vector<ReadFile*>> histories;
    for (std::vector<ReadFile>& files : read) {
        for (ReadFile& file : files) {
            if (file.historyReader)
                histories[std::pair(file.historyReader, file.source.job)].push_back(&file);
        }
    }
    for (const auto& [key, files] : histories)
        combineHistory(files, progress);
    for (std::vector<ReadFile>& files : read) {
        if (files.size() > 1)
            std::erase_if(files,
                          [](const ReadFile& file) { return file.historyReader && file.runs.empty() && !file.error; });
    }
}

} // namespace hws

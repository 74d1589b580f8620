#include "core/readers/prometheus/prometheus_reader.h"

#include "core/readers/prometheus/history.h"

namespace hws {
namespace {

std::any readAnswerFile(Input& input)
{
    return prometheus::readAnswers(input);
}

std::vector<std::vector<Run>> combineAnswerFiles(std::vector<std::any> parts, const LogOptions& options,
                                                 LoadProgress* progress)
{
    std::vector<prometheus::AnswerFile> files;
    files.reserve(parts.size());
    for (std::any& part : parts)
        files.push_back(std::any_cast<prometheus::AnswerFile>(std::move(part)));
    return prometheus::runsOfHistory(std::move(files), options.runLabel, progress);
}

std::vector<Run> readLoneAnswerFile(Input& input, ReadContext& context)
{
    std::vector<std::any> parts;
    parts.push_back(readAnswerFile(input));
    return std::move(combineAnswerFiles(std::move(parts), context.log, input.progress()).front());
}

} // namespace

Reader prometheusReader()
{
    return {.name = u"Prometheus"_s,
            .recognises = [](const QByteArray& head, const LogOptions&) { return prometheus::holdsAnswers(head); },
            .read = readLoneAnswerFile,
            .standing = Reader::Standing::Log,
            .readPart = readAnswerFile,
            .combineParts = combineAnswerFiles};
}

} // namespace hws

#include "core/readers/clustercockpit/job_archive.h"
#include "core/readers/darshan/darshan_reader.h"
#include "core/readers/hws/hws_reader.h"
#include "core/readers/loggers/formats.h"
#include "core/readers/perf/perf_reader.h"
#include "core/readers/pipeline/pipeline_reader.h"
#include "core/readers/prometheus/prometheus_reader.h"

namespace hws {
namespace {

Reader readerWithoutOptions(const QString& name, bool (*recognises)(const QByteArray&),
                            std::vector<Run> (*read)(Input&))
{
    return {name, [recognises](const QByteArray& head, const LogOptions&) { return recognises(head); },
            [read](Input& input, ReadContext&) { return read(input); }};
}

std::vector<Reader> listReaders()
{
    std::vector<Reader> all;
    all.push_back({.name = u"hws"_s,
                   .recognises = [](const QByteArray& head, const LogOptions&) { return isHwsRecording(head); },
                   .read = [](Input& input, ReadContext& context) { return readHwsRecording(input, context.trim); },
                   .recordsAllDevices = true,
                   .isMerelyQuoted = merelyMentionsHws,
                   .statedRank = statedHwsRank});
    all.push_back(prometheusReader());
    all.push_back(readerWithoutOptions(u"pipeline profiles"_s, isPipelineProfile, readPipelineProfile));
    all.push_back(readerWithoutOptions(u"Darshan"_s, isDarshanLog, readDarshanLog));
    all.push_back(readerWithoutOptions({}, isDarshanText, readDarshanText));
    all.push_back(readerWithoutOptions(u"perf stat"_s, isPerfLog, readPerfLog));
    all.back().isHeaderlessLog = true;
    all.push_back({u"ClusterCockpit"_s, [](const QByteArray& head, const LogOptions&) { return isJobArchive(head); },
                   readJobArchive, Reader::Standing::Log});
    all.back().isCompanion = isMetaOfListedJob;
    for (const LogFormat* format : logFormats())
        all.push_back(readerOf(*format));
    return all;
}

} // namespace

std::span<const Reader> readers()
{
    static const std::vector<Reader> all = listReaders();
    return all;
}

QStringList inputNames()
{
    QStringList names;
    for (const Reader& reader : readers())
        names << reader.name;
    names.removeAll(QString());
    // xpu-smi and JSON are asked early only because they may have the names of nvidia-smi.
    names.move(names.indexOf(xpuSmiFormat.name), names.indexOf(rocmSmiFormat.name));
    names.move(names.indexOf(jsonTableFormat.name), names.size() - 2);
    // The loggers move up behind hws; the plain table stays last.
    std::rotate(names.begin() + 1, names.begin() + names.indexOf(nvidiaSmiFormat.name), names.end() - 1);
    return names;
}

} // namespace hws

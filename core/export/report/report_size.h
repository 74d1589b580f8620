#pragma once

#include "core/model/run.h"

#include <mutex>

namespace hws {

/// What all its samples take in a report at least.
qsizetype leastReportBytes(const Sampler& sampler);

/// The size of those inputs that are likely to hold samples throughout: a lone file, or YAML files, also in folders.
qint64 bytesOfRecordings(const QStringList& inputs);

/// Tells the size of a report while its recordings are still being read.
class ReportSizeForecast
{
public:
    explicit ReportSizeForecast(qint64 recordingBytes)
        : m_recordingBytes(recordingBytes)
    {
    }

    /// Returns the size of the whole report, or that of the samplers so far until they are enough to go by. Any thread
    /// may call it.
    qsizetype add(const Sampler& sampler, qint64 bytesRead);

private:
    qint64 m_recordingBytes;
    std::mutex m_mutex;
    qsizetype m_leastBytes = 0;
    /// The first samplers are encoded, which shows how far the least size falls short of the real one.
    qsizetype m_trialBytes = 0;
    qsizetype m_leastTrialBytes = 0;
};

bool isTooLargeForReport(qsizetype bytes);
Error reportTooLarge(qsizetype bytes);

/// Says how to get a report that can be mailed, where this one cannot. Throws that Error where no browser would open
/// it.
std::vector<Warning> reportSizeWarnings(qsizetype bytes, size_t seriesCount);

} // namespace hws

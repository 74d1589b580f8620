#include "core/export/report/report_size.h"

#include "core/export/report/column_codec.h"
#include "core/export/report/sample_blocks.h"

#include <QDir>

#include <cmath>
#include <numeric>
#include <set>

namespace hws {
namespace {

constexpr qsizetype bytesPerMegabyte = 1'000'000;
constexpr qsizetype mailableMegabytes = 20;
/// A browser holds several copies of a page while it reads it.
constexpr qsizetype slowReportMegabytes = 100;
constexpr qsizetype largestReportMegabytes = 500;
constexpr QStringView sizeAdvice =
    u"keep each series' extremes with --max-points N, or narrow the input with --metric, --device or --rank";

QString mailingAdvice(size_t seriesCount)
{
    // A kept point has a time, a value and the mean before it. That is usually under 8 bytes, and this many where the
    // numbers do not pack.
    constexpr double bytesOfPoint = 26;
    constexpr double fewestPoints = 20;
    const double most = double(mailableMegabytes * bytesPerMegabyte) / (bytesOfPoint * double(seriesCount));
    if (seriesCount == 0 || most < fewestPoints)
        return sizeAdvice.toString();
    const double step = std::pow(10, std::floor(std::log10(most)));
    return u"--max-points %1 gives one of under %2 MB, with the same Summary and each series' extremes"_s
        .arg(qint64(std::floor(most / step) * step))
        .arg(mailableMegabytes);
}

} // namespace

qsizetype leastReportBytes(const Sampler& sampler)
{
    // Equal columns are stored once, and have equal sizes.
    std::set<qsizetype> sizes;
    for (const Series& series : sampler.series)
        sizes.insert(leastEncodedSize(series.values));
    if (!sampler.series.empty())
        sizes.insert(leastEncodedSize(sampler.times));
    const qsizetype bytes = std::reduce(sizes.begin(), sizes.end());
    // Base64
    return bytes / 3 * 4;
}

qint64 bytesOfRecordings(const QStringList& inputs)
{
    const QStringList patterns{u"*.yaml"_s, u"*.yml"_s, u"*.yaml.*"_s, u"*.yml.*"_s};
    qint64 bytes = 0;
    for (const QString& input : inputs) {
        if (const QFileInfo named(input); named.isFile()) {
            bytes += inputs.size() == 1 || QDir::match(patterns, named.fileName()) ? named.size() : 0;
            continue;
        }
        for (const QFileInfo& file : QDir(input).entryInfoList(patterns, QDir::Files, QDir::Unsorted))
            bytes += file.size();
    }
    return bytes;
}

qsizetype ReportSizeForecast::add(const Sampler& sampler, qint64 bytesRead)
{
    constexpr qsizetype enoughToGoBy = 25 * bytesPerMegabyte;
    // The size is estimated only for large recordings, since small ones load in a moment anyway.
    constexpr qint64 worthATrial = 250 * bytesPerMegabyte;
    const qsizetype least = leastReportBytes(sampler);
    const std::scoped_lock lock(m_mutex);
    m_leastBytes += least;
    if (m_recordingBytes >= worthATrial && m_trialBytes < enoughToGoBy && least > 0) {
        m_trialBytes += storedBytes(sampler);
        m_leastTrialBytes += least;
    }
    if (m_trialBytes < enoughToGoBy)
        return m_leastBytes;
    const double bytesSoFar = double(m_leastBytes) * double(m_trialBytes) / double(m_leastTrialBytes);
    return qsizetype(bytesSoFar * std::max(1.0, double(m_recordingBytes) / double(std::max<qint64>(bytesRead, 1))));
}

bool isTooLargeForReport(qsizetype bytes)
{
    return bytes / bytesPerMegabyte > largestReportMegabytes;
}

Error reportTooLarge(qsizetype bytes)
{
    return Error(u"the report would be about %1 MB, too large for a browser; %2"_s.arg(bytes / bytesPerMegabyte)
                     .arg(sizeAdvice));
}

std::vector<Warning> reportSizeWarnings(qsizetype bytes, size_t seriesCount)
{
    if (isTooLargeForReport(bytes))
        throw reportTooLarge(bytes);
    if (bytes <= mailableMegabytes * bytesPerMegabyte)
        return {};
    const qsizetype megabytes = (bytes + bytesPerMegabyte - 1) / bytesPerMegabyte;
    return {{.kind = WarningKind::LargeReport,
             .message = u"the report is %1 MB, which may be too large %2; %3"_s.arg(
                 QString::number(megabytes),
                 megabytes > slowReportMegabytes ? u"for a browser, or to mail"_s : u"to mail"_s,
                 mailingAdvice(seriesCount))}};
}

} // namespace hws

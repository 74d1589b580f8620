#include "core/export/report/report_size.h"

#include "core/export/report/column_codec.h"

#include <numeric>
#include <set>

namespace hws {
namespace {

constexpr qsizetype bytesPerMegabyte = 1'000'000;
/// A browser holds several copies of a page while it reads it.
constexpr qsizetype slowReportMegabytes = 100;
constexpr qsizetype largestReportMegabytes = 500;
constexpr QStringView sizeAdvice =
    u"keep each series' extremes with --max-points N, or narrow the input with --metric, --device or --rank";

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

bool isTooLargeForReport(qsizetype bytes)
{
    return bytes / bytesPerMegabyte > largestReportMegabytes;
}

Error reportTooLarge(qsizetype bytes)
{
    return Error(u"the report would be at least %1 MB, too large for a browser; %2"_s.arg(bytes / bytesPerMegabyte)
                     .arg(sizeAdvice));
}

std::vector<Warning> reportSizeWarnings(qsizetype bytes)
{
    if (isTooLargeForReport(bytes))
        throw reportTooLarge(bytes);
    const qsizetype megabytes = bytes / bytesPerMegabyte;
    if (megabytes <= slowReportMegabytes)
        return {};
    return {
        {.kind = WarningKind::LargeReport,
         .message = u"the report is %1 MB, which may be too large for a browser; %2"_s.arg(megabytes).arg(sizeAdvice)}};
}

} // namespace hws

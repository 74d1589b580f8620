#include "core/readers/darshan/job_header.h"

#include "core/readers/text_scan.h"

#include <QDateTime>
#include <QTimeZone>

namespace hws {
namespace {

/// About 30 years.
constexpr double longestTraceSeconds = 1e9;

/// Nanoseconds since 1970 overflow in the year 2262.
std::optional<qint64> unixSeconds(std::string_view text)
{
    const std::optional<qint64> seconds = scan::number<qint64>(text);
    return seconds && *seconds >= 0 && *seconds < 9'000'000'000 ? seconds : std::nullopt;
}

} // namespace

QString JobHeader::addComment(std::string_view comment)
{
    const size_t colon = comment.find(':');
    if (colon == std::string_view::npos)
        return {};
    const std::string_view key = comment.substr(0, colon);
    const std::string_view value = scan::trimmed(comment.substr(colon + 1));
    const auto addFact = [&](const QString& name, const QString& text) { facts.push_back({u"Job"_s, name, text}); };

    if (key == "nprocs") {
        rankCount = scan::number<int>(value).value_or(0);
        if (rankCount < 1 || rankCount > maximumTraceRanks)
            return u"nprocs is \"%1\", not a number from 1 to %2"_s.arg(scan::toText(value),
                                                                        fixedNumber(maximumTraceRanks, 0));
    } else if (key == "run time") {
        runTime = scan::number<double>(value);
        if (!runTime || !(*runTime >= 0 && *runTime <= longestTraceSeconds))
            return u"the run time is \"%1\", not a number of seconds with a decimal point"_s.arg(scan::toText(value));
    } else if (key == "start_time" || key == "end_time") {
        const std::optional<qint64> seconds = unixSeconds(value);
        if (!seconds)
            return u"%1 is \"%2\", not seconds since 1970"_s.arg(scan::toText(key), scan::toText(value));
        if (key == "start_time")
            originNs = *seconds * 1'000'000'000;
        addFact(scan::toText(key),
                QDateTime::fromSecsSinceEpoch(*seconds, QTimeZone::utc()).toString(u"yyyy-MM-dd HH:mm:ss 'UTC'"));
    } else if (key == "exe" || key == "uid" || key == "jobid" || key == "darshan log version") {
        addFact(key == "exe" ? u"command"_s : scan::toText(key), scan::toText(value));
    } else if (const size_t equals = value.find('='); key == "metadata" && equals != std::string_view::npos) {
        addFact(scan::toText(scan::trimmed(value.substr(0, equals))),
                scan::toText(scan::trimmed(value.substr(equals + 1))));
    } else if (key.ends_with(" module")) {
        modules << scan::toText(key.substr(0, key.find(' ')));
    }
    return {};
}

} // namespace hws

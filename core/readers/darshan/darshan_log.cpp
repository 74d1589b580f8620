#include "core/readers/darshan/darshan_log.h"

#include "core/readers/darshan/io_rates.h"

#include <array>

namespace hws {
namespace {

QString whyNoHeatmap(const DarshanLog& log)
{
    const QStringList& modules = log.header.modules;
    const QString useCounters = u"darshan-parser --show-incomplete"_s;
    if (log.isOfCounters && log.header.hasTrace())
        return u"this text has totals only; for a heatmap, convert the log with darshan-dxt-parser --show-incomplete"_s;
    if (modules.contains(u"HEATMAP") && !log.isOfCounters)
        return u"the log holds no DXT trace, but a heatmap and totals; convert it with "_s + useCounters;
    if (modules.contains(u"HEATMAP"))
        return u"no heatmap of POSIX, MPI-IO or STDIO was printed, so there is none to show"_s;
    const bool canBeTraced = modules.contains(u"POSIX") || modules.contains(u"MPI-IO") || modules.isEmpty();
    return u"the log holds neither a DXT trace nor a heatmap; %1record the job with Darshan 3.4 or newer%2"_s.arg(
        log.isOfCounters ? QString() : u"for its totals, convert it with %1, and for a heatmap "_s.arg(useCounters),
        canBeTraced ? u", or with DXT_ENABLE_IO_TRACE=1"_s : QString());
}

} // namespace

void addTrace(DarshanLog& counters, DarshanLog traced)
{
    std::array<bool, ioLayerCount> isTraced{};
    for (const IoOperation& operation : traced.trace.operations)
        isTraced[size_t(operation.layer)] = true;
    std::ranges::copy_if(counters.trace.operations, std::back_inserter(traced.trace.operations),
                         [&](const IoOperation& bin) { return !isTraced[size_t(bin.layer)]; });
    traced.trace.binWidth = counters.trace.binWidth;
    traced.trace.records = std::move(counters.trace.records);
    counters.trace = std::move(traced.trace);
    std::ranges::move(traced.warnings, std::back_inserter(counters.warnings));
}

Run runOf(DarshanLog log)
{
    IoTrace& trace = log.trace;
    if (trace.operations.empty() && std::ranges::none_of(log.warnings, &Warning::losesData))
        log.warnings.push_back({WarningKind::NoTrace, 0, whyNoHeatmap(log)});
    trace.rankCount = log.header.rankCount;
    trace.originNs = log.header.originNs;
    Run run{.kind = u"darshan"_s, .facts = std::move(log.header.facts), .statedDuration = log.header.runTime};
    if (!trace.operations.empty()) {
        const double lastEnd = std::ranges::max_element(trace.operations, {}, &IoOperation::end)->end;
        run.statedDuration = std::max(lastEnd, log.header.runTime.value_or(0));
        run.samplers.push_back(ioRates(trace, *run.statedDuration));
    }
    run.io = std::move(trace);
    run.warnings = std::move(log.warnings);
    return run;
}

} // namespace hws

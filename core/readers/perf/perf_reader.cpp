#include "core/readers/perf/perf_reader.h"

#include "core/readers/perf/perf_lines.h"
#include "core/readers/perf/perf_numbers.h"
#include "core/readers/text_scan.h"

#include <cmath>

namespace hws {
namespace {

/// After `-I`, `--summary` prints the totals once more, and they would pass for a second run.
bool isSummaryOf(const PerfBlock& summary, const PerfBlock& intervals, const QString& path)
{
    if (summary.isNewCall || summary.hasIntervals() || !intervals.hasIntervals() || summary.counts.empty() ||
        !summary.counts.front().countsSameAs(intervals.counts.front()))
        return false;
    const Values values = readCountValues(intervals, path);
    double sum = 0;
    double rounding = 0.01;
    for (size_t index = 0; index < values.size(); ++index) {
        if (intervals.counts[index].countsSameAs(summary.counts.front()) && !std::isnan(values[index])) {
            sum += values[index];
            rounding += 0.01;
        }
    }
    const double stated = readCountValues(summary, path).front();
    if (std::isnan(stated))
        return sum == 0;
    const bool isEstimate = summary.counts.front().runningPercent.value_or(100) < 100;
    return std::abs(stated - sum) <= rounding + sum * (isEstimate ? 0.5 : 1e-3);
}

void absorbSummary(PerfBlock& intervals, const PerfBlock& summary)
{
    intervals.elapsed = summary.elapsed;
    intervals.facts.insert(intervals.facts.end(), summary.facts.begin(), summary.facts.end());
    intervals.warnings.insert(intervals.warnings.end(), summary.warnings.begin(), summary.warnings.end());
    intervals.programOutput += summary.programOutput;
}

/// CSV and JSON that were appended by the shell have nothing between the runs but that their events start over.
/// Returns the number of counts in one run.
size_t countsPerRun(const PerfBlock& block)
{
    const std::vector<PerfCount>& counts = block.counts;
    if (block.decimalMark != 0 || block.elapsed || block.hasIntervals())
        return counts.size();
    const auto same = [](const PerfCount& left, const PerfCount& right) { return left.countsSameAs(right); };
    // The two core types of a hybrid CPU may share a name, but then neither ran all the time.
    const size_t shortest =
        counts.size() == 2 && counts[0].runningPercent.value_or(100) + counts[1].runningPercent.value_or(100) < 200 ? 2
                                                                                                                    : 1;
    constexpr size_t longest = 10'000;
    for (size_t period = shortest; period * 2 <= counts.size() && period <= longest; ++period) {
        if (std::equal(counts.begin() + std::ptrdiff_t(period), counts.end(), counts.begin(), same))
            return period;
    }
    return counts.size();
}

void addPerfRuns(std::vector<Run>& runs, const PerfBlock& block, const QString& path)
{
    const size_t period = countsPerRun(block);
    if (period == block.counts.size()) {
        runs.push_back(perfRun(block, path));
        return;
    }
    for (size_t first = 0; first < block.counts.size(); first += period) {
        const size_t end = std::min(first + period, block.counts.size());
        PerfBlock one{
            .counts = {block.counts.begin() + std::ptrdiff_t(first), block.counts.begin() + std::ptrdiff_t(end)}};
        std::ranges::copy_if(block.warnings, std::back_inserter(one.warnings), [&](const Warning& warning) {
            return (first == 0 || warning.line > block.counts[first - 1].line) &&
                   (end == block.counts.size() || warning.line <= one.counts.back().line);
        });
        if (one.counts.size() < period && std::ranges::none_of(one.warnings, &Warning::losesData))
            one.warnings.push_back({WarningKind::Truncated, one.counts.back().line,
                                    u"the last run lacks counters that the others have"_s});
        runs.push_back(perfRun(one, path));
    }
}

/// Threads come and go, but every other interval has the same lines.
void checkLastInterval(PerfBlock& block)
{
    if (!block.hasIntervals() || std::ranges::any_of(block.warnings, &Warning::losesData))
        return;
    const PerfCount& last = block.counts.back();
    const bool isThread = !last.part.empty() && isPerfPart(last.part) && !last.part.starts_with("CPU");
    if (!isThread && std::ranges::count(block.counts, last.time, &PerfCount::time) <
                         std::ranges::count(block.counts, block.counts.front().time, &PerfCount::time))
        block.warnings.push_back(warningWithAdvice(WarningKind::Truncated, last.line,
                                                   u"the last interval is cut, so totals are too low"_s,
                                                   u"copy the whole file"_s));
}

} // namespace

bool isPerfLog(const QByteArray& head)
{
    const auto anyLine = [&](bool (*fits)(std::string_view)) {
        for (std::string_view rest = scan::viewOf(head); !rest.empty();) {
            if (fits(perfLineContent(scan::takeLine(rest))))
                return true;
        }
        return false;
    };
    return anyLine([](std::string_view line) {
               return line.starts_with(perfHeading) || isIntervalHeading(line) ||
                      (line.starts_with('{') && scan::contains(line, perfJsonKey));
           }) ||
           anyLine([](std::string_view line) {
               std::string_view separator;
               return parsePerfCsv(line, separator).has_value();
           });
}

std::vector<Run> readPerfLog(Input& input)
{
    const QByteArray log = input.readAll();
    std::vector<PerfBlock> blocks = splitPerfLog(scan::viewOf(log), input.path());
    std::vector<Run> runs;
    for (size_t index = 0; index < blocks.size(); ++index) {
        PerfBlock& block = blocks[index];
        if (index + 1 < blocks.size() && isSummaryOf(blocks[index + 1], block, input.path()))
            absorbSummary(block, blocks[++index]);
        checkLastInterval(block);
        addPerfRuns(runs, block, input.path());
    }
    return runs;
}

} // namespace hws

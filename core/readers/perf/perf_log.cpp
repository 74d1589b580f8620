#include "core/readers/perf/perf_lines.h"
#include "core/readers/text_scan.h"

namespace hws {
namespace {

/// Sorts the lines of a log into blocks of counts and the program's own output.
class PerfLogSplitter
{
public:
    explicit PerfLogSplitter(std::string_view log)
    {
        m_hasHeading = scan::contains(log.substr(0, log.find(perfStarted)), perfHeading);
        while (!log.empty()) {
            const std::string_view line = scan::takeLine(log);
            const std::string_view content = perfLineContent(line);
            ++m_line;
            m_hasLineBreak = line.ends_with('\n');
            if (content.starts_with(perfStarted))
                startCall(content, log);
            else if (!content.empty() && !addPerfLine(content))
                addOutput(content);
        }
        closeBlock();
    }

    std::vector<PerfBlock> take()
    {
        if (m_blocks.empty())
            return {};
        if (m_started)
            warnOfCut(u"the file ends after a further run has started"_s);
        // Where the first block precedes all output, each block's output follows it.
        for (size_t index = 1; index < m_blocks.size() && m_outputFollows && !m_output.empty(); ++index)
            m_blocks[index - 1].programOutput += std::exchange(m_blocks[index].programOutput, {});
        m_blocks.back().programOutput += m_output;
        std::ranges::move(m_deaths, std::back_inserter(m_blocks.back().warnings));
        return std::move(m_blocks);
    }

private:
    enum class State { Outside, Counters, RepeatTable, AfterElapsed, Intervals, Records };

    /// perf reports a death before the final counts, which with -I are the last interval's.
    void addOutput(std::string_view line)
    {
        m_output.append(line).append("\n");
        if (!reportsDeath(line))
            return;
        const bool isAmongCounts = m_state == State::Intervals || m_state == State::Records;
        (isAmongCounts ? m_blocks.back().warnings : m_deaths)
            .push_back(warningWithAdvice(WarningKind::Unfinished, m_line,
                                         u"the measured program died (%1)"_s.arg(scan::toText(line).right(80)),
                                         u"run it again"_s));
    }

    void startCall(std::string_view line, std::string_view rest)
    {
        closeBlock();
        m_started = line.substr(perfStarted.size());
        m_hasHeading = scan::contains(rest.substr(0, rest.find(perfStarted)), perfHeading);
        m_separator = {};
    }

    void openBlock(State state)
    {
        closeBlock();
        m_state = state;
        if (m_blocks.empty())
            m_outputFollows = m_output.empty();
        m_blocks.push_back({.isNewCall = m_started.has_value(),
                            .programOutput = std::exchange(m_output, {}),
                            .warnings = std::exchange(m_deaths, {})});
        if (const std::optional<std::string_view> started = std::exchange(m_started, std::nullopt))
            addFact(u"started"_s, scan::toText(*started));
    }

    void closeBlock()
    {
        if (m_state == State::Counters || m_state == State::RepeatTable)
            warnOfCut(u"the counters are cut off before their elapsed time"_s);
        if (m_state == State::Records)
            warnOfStrayCounts();
        m_state = State::Outside;
    }

    /// Only once the separator is known can a damaged count be told from the program's output.
    void warnOfStrayCounts()
    {
        for (const auto& [number, line] : std::exchange(m_strays, {})) {
            if (scan::contains(line, "\"event\"") ? scan::contains(line, perfJsonKey)
                                                  : !m_separator.empty() && resemblesPerfCsv(line, m_separator))
                warnOfLine(number);
        }
    }

    bool addPerfLine(std::string_view line)
    {
        if (const size_t heading = line.find(perfHeading); heading != std::string_view::npos) {
            addHeading(line.substr(heading + perfHeading.size()));
            return true;
        }
        if (isIntervalHeading(line)) {
            if (m_state != State::Intervals)
                openBlock(State::Intervals);
            return true;
        }
        if (m_state == State::Counters || m_state == State::RepeatTable)
            return addElapsed(line) || addTextCount(line);
        if (m_state == State::AfterElapsed && addCpuTime(line))
            return true;
        return m_state == State::Intervals ? addIntervalCount(line) : addRecord(line);
    }

    /// "'./triad' (5 runs):"
    void addHeading(std::string_view subject)
    {
        openBlock(State::Counters);
        const size_t first = subject.find('\'');
        const size_t last = subject.rfind('\'');
        const bool isQuoted = first == 0 && last > 0;
        addFact(u"command"_s,
                scan::toText(isQuoted ? subject.substr(1, last - 1) : subject.substr(0, subject.rfind(':'))));
        if (const size_t opening = subject.rfind('(');
            subject.ends_with(" runs):") && opening != std::string_view::npos) {
            std::string_view runs = subject.substr(opening + 1);
            runs = scan::takeWord(runs);
            addFact(u"repeats"_s, scan::toText(runs));
            m_blocks.back().repeats = scan::number<int>(runs).value_or(0);
        }
    }

    bool addElapsed(std::string_view line)
    {
        if (!scan::contains(line, "seconds time elapsed"))
            return false;
        const std::string_view seconds = scan::takeWord(line);
        PerfBlock& block = m_blocks.back();
        block.elapsed = plainDecimal(seconds);
        block.decimalMark = decimalMarkOf(seconds);
        const std::string_view next = scan::takeWord(line);
        if (const std::optional<double> error = plainDecimal(scan::takeWord(line)); error && next == "+-") {
            addFact(u"standard error of the time"_s, exactNumber(*error), u"s"_s);
            block.elapsedError = error;
        }
        if (!block.elapsed || (next != "+-" && next != "seconds")) {
            block.elapsed.reset();
            warnOfLine(m_line);
        }
        m_state = State::AfterElapsed;
        return true;
    }

    bool addCpuTime(std::string_view line)
    {
        const std::optional<double> seconds = plainDecimal(scan::takeWord(line));
        line = scan::trimmed(line);
        if (!seconds || (line != "seconds user" && line != "seconds sys"))
            return false;
        addFact(line.ends_with("user") ? u"user time"_s : u"system time"_s, exactNumber(*seconds), u"s"_s);
        return true;
    }

    bool addTextCount(std::string_view line)
    {
        if (line.starts_with("# Table of individual"))
            m_state = State::RepeatTable;
        if (m_state == State::RepeatTable || line.starts_with('#') || line.starts_with("Topdown") || !m_hasLineBreak)
            return true;
        std::optional<PerfCount> count = parsePerfText(line, false);
        if (count)
            addCount(std::move(*count));
        else if (scan::isDigit(line.front()))
            warnOfLine(m_line);
        return count.has_value();
    }

    bool addIntervalCount(std::string_view line)
    {
        std::optional<PerfCount> count = parsePerfText(line, true);
        if (!m_hasLineBreak && !(count && (scan::contains(line, " #") || repeatsEarlierCount(*count))))
            return addCutLine(line);
        if (count)
            addCount(std::move(*count));
        const std::string_view stamp = scan::takeWord(line);
        const bool isStamped = plainDecimal(stamp) && stamp.size() - stamp.find('.') == 10;
        if (!count && isStamped && isWholeNumber(scan::takeWord(line).substr(0, 1)))
            warnOfLine(m_line);
        return count || isStamped;
    }

    /// A line of CSV or JSON. Beside text, anything of that shape is the program's.
    bool addRecord(std::string_view line)
    {
        if (m_hasHeading)
            return false;
        const bool isJson = scan::contains(line, perfJsonKey);
        std::optional<PerfCount> count = isJson ? parsePerfJson(line) : parsePerfCsv(line, m_separator);
        if (!count) {
            if (m_state == State::Records && !m_hasLineBreak)
                return addCutLine(line);
            m_strays.emplace_back(m_line, line);
            return isJson;
        }
        if (m_state != State::Records)
            openBlock(State::Records);
        addCount(std::move(*count));
        return true;
    }

    /// The last line has no line break. It is the program's unless it begins as a count does.
    bool addCutLine(std::string_view line)
    {
        const std::vector<PerfCount>& counts = m_blocks.back().counts;
        const bool hasParts = !counts.empty() && !counts.back().part.empty();
        if (!hasParts && !scan::isDigit(line.front()) && !scan::contains("<{#", line.substr(0, 1)))
            return false;
        warnOfCut(u"the file is cut in this line"_s);
        return true;
    }

    bool repeatsEarlierCount(const PerfCount& count) const
    {
        const std::vector<PerfCount>& counts = m_blocks.back().counts;
        const auto previous =
            std::find_if(counts.rbegin(), counts.rend(), [&](const PerfCount& one) { return one.time != count.time; });
        return previous != counts.rend() && previous->countsSameAs(count);
    }

    void addCount(PerfCount count)
    {
        const std::vector<PerfCount>& counts = m_blocks.back().counts;
        if (!counts.empty() && (count.time < counts.back().time || (count.time && !counts.back().time)))
            openBlock(m_state);
        count.line = m_line;
        m_blocks.back().programOutput += std::exchange(m_output, {});
        m_blocks.back().counts.push_back(std::move(count));
    }

    void addFact(const QString& name, const QString& value, const QString& unit = {})
    {
        m_blocks.back().facts.push_back({u"Job"_s, name, value, unit});
    }

    void warnOfCut(const QString& problem)
    {
        m_blocks.back().warnings.push_back(
            warningWithAdvice(WarningKind::Truncated, m_line, problem, u"measure again, or copy the whole file"_s));
    }

    void warnOfLine(qint64 line)
    {
        m_blocks.back().warnings.push_back(warningWithAdvice(WarningKind::Unreadable, line,
                                                             u"this line among the counters was skipped"_s,
                                                             u"keep perf's output apart with -o"_s));
    }

    std::vector<PerfBlock> m_blocks;
    State m_state = State::Outside;
    qint64 m_line = 0;
    bool m_hasLineBreak = true;
    /// The current call of perf wrote text.
    bool m_hasHeading = false;
    bool m_outputFollows = false;
    std::optional<std::string_view> m_started;
    std::string_view m_separator;
    /// Lines beside CSV or JSON that were no counts, with their numbers.
    std::vector<std::pair<qint64, std::string_view>> m_strays;
    /// Not yet given to a block.
    std::string m_output;
    std::vector<Warning> m_deaths;
};

} // namespace

std::vector<PerfBlock> splitPerfLog(std::string_view log, const QString& path)
{
    std::vector<PerfBlock> blocks = PerfLogSplitter(log).take();
    if (std::ranges::all_of(blocks, [](const PerfBlock& block) { return block.counts.empty() && !block.elapsed; }))
        throw Error(path, 0, u"holds no whole line of counts; it may be cut, or written with --metric-only"_s);
    return blocks;
}

} // namespace hws

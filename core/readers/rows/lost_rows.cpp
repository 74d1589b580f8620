#include "core/readers/rows/lost_rows.h"

#include "core/readers/rows/stamps.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <cmath>

namespace hws {
namespace {

/// Fewer may be a footer, or a logger's last words.
constexpr size_t fewestLostLines = 3;

void addStampTo(std::optional<Range>& stamps, Range more)
{
    stamps = stamps.value_or(more).united(more);
}

void addLoss(LostRows& sum, const LostRows& loss)
{
    sum.errors += loss.errors;
    sum.damagedRows += loss.damagedRows;
    sum.loneStamps += loss.loneStamps;
    if (loss.ownStamps)
        addStampTo(sum.ownStamps, *loss.ownStamps);
}

/// A loop may write a stamp above each round of rows, so one more of those is needed.
bool isEvidence(const LostRows& loss)
{
    return loss.errors + loss.damagedRows >= fewestLostLines || loss.loneStamps > fewestLostLines;
}

} // namespace

bool isErrorLine(std::string_view line)
{
    static const QRegularExpression words(
        uR"(error\b(?!\W{0,3}\d*[.e][-+]?\d)|\b(err|fail(ed|ure)|fatal|unable|cannot|can't|could ?n[o']t|is lost|)"
        uR"(time(d )?out|denied|refused|not (found|available|supported|responding)|no (such|devices?|response|route)|)"
        uR"(un(reachable|available)|fallen off|segmentation fault)\b)"_s,
        QRegularExpression::CaseInsensitiveOption);
    constexpr size_t longestSearched = 300;
    return scan::toText(line.substr(0, longestSearched)).contains(words);
}

void LostRowCounter::addDamagedRow(qint64 line, std::optional<double> stamp)
{
    ++openStretch(line, stamp).damagedRows;
}

void LostRowCounter::addLoneStamp(qint64 line, std::optional<double> stamp)
{
    ++openStretch(line, stamp).loneStamps;
}

void LostRowCounter::addText(qint64 line, std::string_view text, std::optional<double> stamp)
{
    ++m_textLines;
    if (!isErrorLine(text))
        return;
    ++m_errorLines;
    std::string pattern(text);
    std::erase_if(pattern, scan::isDigit);
    LostRows& loss = openStretch(line, stamp);
    loss.errors = std::max(loss.errors, ++m_errorCounts[pattern]);
}

void LostRowCounter::endPreamble()
{
    if (m_errorLines * 2 < m_textLines)
        m_open.reset();
}

std::vector<LostRows> LostRowCounter::finish()
{
    endStretch();
    return std::move(m_ended);
}

LostRows& LostRowCounter::openStretch(qint64 line, std::optional<double> stamp)
{
    m_isWaitingForRow = true;
    LostRows& loss = m_open ? *m_open : m_open.emplace(LostRows{.line = line, .rowsBefore = m_rows});
    if (stamp)
        addStampTo(loss.ownStamps, {*stamp, *stamp});
    return loss;
}

void LostRowCounter::endStretch()
{
    if (m_open)
        m_ended.push_back(*std::exchange(m_open, {}));
    m_errorCounts.clear();
}

void LostRowCounter::endLoss(double nextStamp)
{
    endStretch();
    m_isWaitingForRow = false;
    size_t first = m_ended.size();
    LostRows sum;
    for (; first > 0 && m_ended[first - 1].rowsBefore == m_rows; --first)
        addLoss(sum, m_ended[first - 1]);
    if (sum.errors + sum.damagedRows == 0 && !isEvidence(sum))
        m_ended.resize(first);
    else if (!std::isnan(nextStamp))
        m_ended.back().nextStamp = nextStamp;
}

std::vector<size_t> rowsAfterLosses(const Values& stamps, const Values& sortedNextStamps)
{
    std::vector<size_t> rows;
    if (sortedNextStamps.empty())
        return rows;
    const double longestStep = 1.5 * usualStep(stamps);
    for (size_t row = 1; row < stamps.size(); ++row) {
        if (stamps[row] - stamps[row - 1] <= longestStep)
            continue;
        const auto loss = std::ranges::upper_bound(sortedNextStamps, stamps[row - 1]);
        if (loss != sortedNextStamps.end() && *loss <= stamps[row])
            rows.push_back(row);
    }
    return rows;
}

void expectLostRows(std::vector<Sampler>& samplers, const std::vector<LostRows>& losses, size_t rowCount,
                    std::optional<Range> stamps)
{
    LostRows before;
    LostRows after;
    for (const LostRows& loss : losses) {
        if (loss.rowsBefore == 0)
            addLoss(before, loss);
        else if (loss.rowsBefore == rowCount || !stamps)
            addLoss(after, loss);
    }
    const std::optional<Range> sampled = sampledRangeOf(samplers);
    if (!sampled || (!isEvidence(before) && !isEvidence(after)))
        return;
    const double step =
        usualStep(std::ranges::max_element(samplers, {}, [](const Sampler& each) { return each.times.size(); })->times);
    const auto secondsOf = [&](const LostRows& loss) {
        if (!isEvidence(loss))
            return 0.0;
        if (stamps && loss.ownStamps) {
            const double beyond = std::max(stamps->low - loss.ownStamps->low, loss.ownStamps->high - stamps->high);
            if (beyond > 0)
                return beyond / microsPerSecond;
        }
        return step * (double(loss.errors) + double(loss.damagedRows) / double(samplers.size()));
    };
    const Range expected{sampled->low - secondsOf(before), sampled->high + secondsOf(after)};
    for (Sampler& sampler : samplers)
        sampler.expected.widen(expected, Witness::ErrorLines);
}

} // namespace hws

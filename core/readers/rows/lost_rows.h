#pragma once

#include "core/model/sampler.h"

#include <map>
#include <string>

namespace hws {

/// Lines that stand where rows should, with no row or header between them. Stamps are as the rows' are, in
/// microseconds.
struct LostRows {
    qint64 line = 0;
    /// Of the whole table.
    size_t rowsBefore = 0;
    /// How often the commonest error repeats. A logger that fails says so once a round.
    size_t errors = 0;
    size_t damagedRows = 0;
    size_t loneStamps = 0;
    std::optional<Range> ownStamps;
    /// Of the row that follows.
    std::optional<double> nextStamp;
};

/// It has words such as "failed" or "unable". A solver's "error 0.003" is none.
bool isErrorLine(std::string_view line);

/// Collects the lost rows of a log, line by line.
class LostRowCounter
{
public:
    void addDamagedRow(qint64 line, std::optional<double> stamp);
    void addLoneStamp(qint64 line, std::optional<double> stamp);
    void addText(qint64 line, std::string_view text, std::optional<double> stamp);
    void addHeader() { endStretch(); }
    /// Above the first header, errors count only where they are most of what there is.
    void endPreamble();
    /// `stamp` is NaN for a row without one.
    void addRow(double stamp)
    {
        if (m_isWaitingForRow)
            endLoss(stamp);
        ++m_rows;
    }
    std::vector<LostRows> finish();

private:
    LostRows& openStretch(qint64 line, std::optional<double> stamp);
    void endStretch();
    void endLoss(double nextStamp);

    std::vector<LostRows> m_ended;
    std::optional<LostRows> m_open;
    /// By their text without digits.
    std::map<std::string, size_t> m_errorCounts;
    size_t m_errorLines = 0;
    size_t m_textLines = 0;
    size_t m_rows = 0;
    bool m_isWaitingForRow = false;
};

/// The samples that follow a step which is too long because rows were lost in it.
std::vector<size_t> rowsAfterLosses(const Values& stamps, const Values& sortedNextStamps);

/// Widens what is expected of each sampler by the rows that were lost before the first row and after the last.
/// `stamps` are those of these two rows. Without stamps, a row that is lost anywhere shortens the time.
void expectLostRows(std::vector<Sampler>& samplers, const std::vector<LostRows>& losses, size_t rowCount,
                    std::optional<Range> stamps);

} // namespace hws

#include "core/readers/rows/appended_runs.h"

#include "core/readers/rows/row_times.h"

#include <cmath>
#include <numeric>

namespace hws {
namespace {

/// The rows of one group under one header.
struct SectionRows {
    size_t group = 0;
    size_t first = 0;
    size_t end = 0;
};

std::vector<std::vector<SectionRows>> rowsBySection(const RowTable& table)
{
    std::vector<std::vector<SectionRows>> sections(table.sections.size());
    for (size_t group = 0; group < table.groups.size(); ++group) {
        const std::vector<RowGroup::Block>& blocks = table.groups[group].blocks;
        for (size_t block = 0; block < blocks.size(); ++block) {
            std::vector<SectionRows>& section = sections[blocks[block].section];
            if (section.empty() || section.back().group != group)
                section.push_back({group, blocks[block].row});
            section.back().end = block + 1 < blocks.size() ? blocks[block + 1].row : table.groups[group].size();
        }
    }
    return sections;
}

/// Follows the sections of a log, and tells which begin a run.
class RunBoundaries
{
public:
    explicit RunBoundaries(const RowTable& table)
        : m_table(table)
        , m_hasKeys(!table.keys(table.groups.front()).isEmpty())
    {
    }

    bool beginsRun(const std::vector<SectionRows>& section)
    {
        const bool begins = m_step > 0 && !continuesRun(section);
        if (begins)
            m_lastStamps.clear();
        m_step = 0;
        for (const SectionRows& rows : section) {
            m_lastStamps[rows.group] = m_latest = stampsOf(rows)[rows.end - 1];
            m_step = m_step > 0 ? m_step : stepBetweenRounds(rows);
        }
        return begins;
    }

private:
    const CellColumn& stampsOf(const SectionRows& rows) const { return m_table.groups[rows.group].stamps; }

    /// Without a certain date, a time of day starts over at midnight.
    double stepFrom(double before, double after) const
    {
        const Stamp::Kind kind = m_table.firstStamp->kind;
        if (kind != Stamp::Kind::TimeOfDay && kind != Stamp::Kind::EitherDate && kind != Stamp::Kind::WithinHour)
            return after - before;
        const double period = kind == Stamp::Kind::WithinHour ? microsPerHour : microsPerDay;
        const double step = std::fmod(after, period) - std::fmod(before, period);
        return step < -period / 2 ? step + period : after - before;
    }

    /// 0 for one round, and for rows that have the newest first. Rows that name no device may all be of one round.
    double stepBetweenRounds(const SectionRows& rows) const
    {
        constexpr size_t mostInSlowRound = 16;
        constexpr double slowestRow = microsPerSecond / 4;
        constexpr size_t rowsToStudy = 1000;
        const CellColumn& stamps = stampsOf(rows);
        const size_t count = rows.end - rows.first;
        const double span = stepFrom(stamps[rows.first], stamps[rows.end - 1]);
        const double longestRound =
            std::max(microsPerSecond, count <= mostInSlowRound ? double(count) * slowestRow : 0);
        if (span <= (m_hasKeys ? 0 : longestRound))
            return 0;
        Values last;
        for (size_t row = rows.end - std::min(count, rowsToStudy); row < rows.end; ++row)
            last.push_back(stamps[row]);
        // Among rows of several unnamed devices, the usual step is that within a round.
        const double within = m_hasKeys ? 0 : stepFrom(last.front(), last.back()) / double(last.size());
        return std::max(usualStep(last), within);
    }

    bool continuesRun(const std::vector<SectionRows>& section) const
    {
        bool hasKnownDevice = false;
        for (const SectionRows& rows : section) {
            const auto last = m_lastStamps.find(rows.group);
            if (last == m_lastStamps.end())
                continue;
            hasKnownDevice = true;
            const double step = stepFrom(last->second, stampsOf(rows)[rows.first]);
            if (step > -m_step / 2 && step <= longestStepWithoutHole(m_step))
                return true;
        }
        // The logs of other devices over the same time are part of the run.
        return !hasKnownDevice &&
               stepFrom(m_latest, stampsOf(section.front())[section.front().first]) <= longestStepWithoutHole(m_step);
    }

    const RowTable& m_table;
    bool m_hasKeys;
    /// Of each group in the run so far.
    std::map<size_t, double> m_lastStamps;
    double m_latest = 0;
    /// Under the last header.
    double m_step = 0;
};

RowGroup sliceOf(const RowGroup& group, const SectionRows& rows, qint64 line)
{
    std::vector<size_t> picked(rows.end - rows.first);
    std::iota(picked.begin(), picked.end(), rows.first);
    RowGroup slice = group.picked(picked);
    slice.line = std::max(slice.line, line);
    for (auto block = std::ranges::lower_bound(group.blocks, rows.first, {}, &RowGroup::Block::row);
         block != group.blocks.end() && block->row < rows.end; ++block)
        slice.blocks.push_back({block->row - rows.first, block->stamp});
    return slice;
}

/// Those of the headers of other runs.
void dropEmptyFields(RowTable& table)
{
    for (size_t field = table.fields.size(); field-- > 0;) {
        const auto isEmpty = [&](const RowGroup& group) {
            const CellColumn& column = group.columns[field];
            return column.isConstant() && std::isnan(column[0]) && !Words::isWord(column[0]);
        };
        const Field::Use use = table.fields[field].use;
        if ((use != Field::Use::Value && use != Field::Use::Key) || !std::ranges::all_of(table.groups, isEmpty))
            continue;
        table.fields.erase(table.fields.begin() + std::ptrdiff_t(field));
        for (RowGroup& group : table.groups)
            group.columns.erase(group.columns.begin() + std::ptrdiff_t(field));
    }
}

/// From the header `first` up to the header `end`.
RowTable tableOfRun(const RowTable& all, const std::map<size_t, SectionRows>& groups, RowTable::Section first,
                    RowTable::Section end)
{
    RowTable run{.fields = all.fields,
                 .rowCount = end.rowsBefore - first.rowsBefore,
                 .words = all.words,
                 .firstStamp = all.firstStamp,
                 .microsPerTimeUnit = all.microsPerTimeUnit,
                 .otherLines =
                     all.otherLines.mid(first.otherLinesBefore, end.otherLinesBefore - first.otherLinesBefore),
                 .completeness = all.completeness};
    for (const auto& [group, rows] : groups)
        run.groups.push_back(sliceOf(all.groups[group], rows, first.line + 1));
    for (auto loss = std::ranges::lower_bound(all.losses, first.line, {}, &LostRows::line);
         loss != all.losses.end() && loss->line < end.line; ++loss)
        run.losses.emplace_back(*loss).rowsBefore -= first.rowsBefore;
    std::ranges::copy_if(all.warnings, std::back_inserter(run.warnings),
                         [&](const Warning& warning) { return warning.line >= first.line && warning.line < end.line; });
    dropEmptyFields(run);
    return run;
}

} // namespace

std::vector<RowTable> splitAppendedRuns(RowTable table)
{
    std::vector<RowTable> runs;
    const std::vector<std::vector<SectionRows>> sections = rowsBySection(table);
    RunBoundaries boundaries(table);
    std::map<size_t, SectionRows> groups;
    RowTable::Section first;
    for (size_t section = 0; table.firstStamp && section < sections.size(); ++section) {
        if (!sections[section].empty() && boundaries.beginsRun(sections[section])) {
            runs.push_back(tableOfRun(table, std::exchange(groups, {}), first, table.sections[section]));
            first = table.sections[section];
        }
        for (const SectionRows& rows : sections[section])
            groups.try_emplace(rows.group, rows).first->second.end = rows.end;
    }
    if (runs.empty()) {
        runs.push_back(std::move(table));
        return runs;
    }
    runs.push_back(tableOfRun(table, groups, first,
                              {std::numeric_limits<qint64>::max(), table.rowCount, table.otherLines.size()}));
    runs.back().notes = table.notes;
    return runs;
}

} // namespace hws

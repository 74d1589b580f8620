#include "core/readers/loggers/turbostat_rounds.h"

#include "core/readers/rows/rounds.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace hws {
namespace {

/// `turbostat COMMAND` prints how long that took, and then one round for all of it.
std::optional<double> secondsOfCommand(const RowTable& table)
{
    static const QRegularExpression stated(uR"(^(\d+\.\d+) sec$)"_s, QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = stated.match(QString::fromUtf8(table.otherLines));
    return match.hasMatch() ? std::optional(match.captured(1).toDouble()) : std::nullopt;
}

/// The row `first` is the sum, or the mean, of those after it up to `end`, and was read together with them.
bool sumsUpRound(const RowTable& table, size_t field, size_t first, size_t end)
{
    constexpr double longestReadingMicros = 50'000;
    const RowGroup& all = table.groups.front();
    if (end <= first + 1 || all.stamps[first + 1] - all.stamps[first] > longestReadingMicros)
        return false;
    // The first two intervals of a steady load are alike too, so a likeness that nothing else confirms must be close.
    const bool isOnlyEvidence = all.blocks.size() == 1 && !table.firstStamp && !secondsOfCommand(table);
    const double summary = all.columns[field][first];
    const double tolerance = 0.02 + (isOnlyEvidence ? 0.001 : 0.01) * summary;
    const double rest = sumOfCells(all.columns[field], first + 1, end);
    if (std::abs(rest - summary) <= tolerance)
        return true;
    return field != turbostatMeterField(table) && all.blocks.size() > 1 &&
           std::abs(rest / double(end - first - 1) - summary) <= tolerance;
}

/// The summary rows of a log that has a row for each CPU below each of them; empty for any other.
std::vector<size_t> summaryRows(const RowTable& table)
{
    const RowGroup& all = table.groups.front();
    std::vector<size_t> rows;
    if (const std::optional<size_t> id = std::max({table.find(u"package"), table.find(u"core"), table.find(u"cpu")})) {
        for (size_t row = 0; row < all.size(); ++row) {
            if (std::isnan(all.columns[*id][row]))
                rows.push_back(row);
        }
        return rows.size() < all.size() ? rows : std::vector<size_t>();
    }
    // Without those columns it shows only in the first row under each header.
    const std::optional<size_t> meter = turbostatMeterField(table);
    const std::optional<size_t> field =
        meter ? meter : std::max({table.find(u"busy%"), table.find(u"avg_mhz"), table.find(u"corwatt")});
    size_t sums = 0;
    for (size_t block = 0; field && block < all.blocks.size(); ++block) {
        const size_t first = rows.emplace_back(all.blocks[block].row);
        const size_t end = block + 1 < all.blocks.size() ? all.blocks[block + 1].row : all.size();
        sums += sumsUpRound(table, *field, first, end) ? 1 : 0;
    }
    return sums * 2 >= std::max<size_t>(rows.size(), 1) ? rows : std::vector<size_t>();
}

/// No row states it, but turbostat keeps one interval throughout.
std::optional<double> secondsOfFirstInterval(const RowTable& table, const LogOptions& options)
{
    constexpr size_t rowsToAsk = 10;
    const RowGroup& summary = table.groups.front();
    if (const std::optional<double> seconds = secondsOfCommand(table); seconds && summary.size() == 1)
        return seconds;
    Values stamps = summary.stamps.values();
    stamps.resize(std::min(stamps.size(), rowsToAsk));
    if (const double step = usualStep(stamps); step > 0)
        return step / microsPerSecond;
    return options.interval;
}

void addStartOfFirstInterval(RowTable& table, std::optional<double> seconds)
{
    const double micros = std::round(seconds.value_or(0) * microsPerSecond);
    // Without stamps, further rows are placed by the option's interval, or counted.
    const bool isTimedByLength = seconds && !table.firstStamp && table.groups.front().size() == 1;
    for (RowGroup& group : table.groups) {
        std::vector<size_t> rows(group.size() + 1);
        std::iota(rows.begin() + 1, rows.end(), 0);
        group = group.picked(rows);
        Values stamps = isTimedByLength ? Values(rows.size(), micros) : group.stamps.take();
        stamps.front() -= micros;
        group.stamps = CellColumn(stamps);
    }
    if (isTimedByLength)
        table.firstStamp = Stamp();
}

/// With --Joules, a cell is the energy of its interval.
bool isInJoules(const Field& field)
{
    return field.name.endsWith(u"_j", Qt::CaseInsensitive);
}

/// The first sample only marks the start.
void accumulateJoules(CellColumn& column)
{
    Values cells = column.take();
    double sum = -(std::isnan(cells.front()) ? 0 : cells.front());
    for (double& cell : cells)
        cell = std::isnan(cell) ? cell : std::round((sum += cell) * 1e6) / 1e6;
    column = CellColumn(cells);
}

} // namespace

void placeTurbostatRounds(LogRun& log)
{
    RowTable& table = log.table();
    if (const std::vector<size_t> starts = summaryRows(table); !starts.empty())
        table.groups = splitByPlace(table.groups.front(), starts);
    const std::optional<double> seconds = secondsOfFirstInterval(table, log.options());
    // One stamp says nothing about a length. The log then counts as one without times, which asks for the interval.
    if (!seconds && table.groups.front().size() == 1)
        table.firstStamp.reset();
    if (seconds || std::ranges::any_of(table.fields, isInJoules))
        addStartOfFirstInterval(table, seconds);
    log.placeInTime();
    for (size_t field = 0; field < table.fields.size(); ++field) {
        if (!isInJoules(table.fields[field]))
            continue;
        for (RowGroup& group : table.groups)
            accumulateJoules(group.columns[field]);
    }
}

double sumOfCells(const CellColumn& column, size_t first, size_t end)
{
    double sum = 0;
    for (size_t row = first; row < std::min(end, column.size()); ++row)
        sum += std::isnan(column[row]) ? 0 : column[row];
    return sum;
}

std::optional<size_t> turbostatMeterField(const RowTable& table)
{
    for (const QStringView name : {u"pkgwatt", u"pkg_j", u"ramwatt", u"ram_j"}) {
        if (const std::optional<size_t> field = table.find(name))
            return field;
    }
    return std::nullopt;
}

} // namespace hws

#include "core/readers/rows/rounds.h"

#include <cmath>
#include <map>
#include <set>

namespace hws {
namespace {

constexpr size_t mostDevices = 32;
constexpr size_t rowsToStudy = 4000;

/// The most frequent distance between neighbours, and its share of all.
std::pair<size_t, double> usualLength(const std::vector<size_t>& starts, size_t end)
{
    std::map<size_t, size_t> counts;
    // The last is often cut.
    for (size_t index = 0; index + 1 < starts.size(); ++index)
        ++counts[starts[index + 1] - starts[index]];
    if (counts.empty())
        return {end, 0};
    const auto most = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    return {most->first, double(most->second) / double(starts.size() - 1)};
}

std::vector<size_t> blockStarts(const RowGroup& group)
{
    std::vector<size_t> starts;
    starts.reserve(group.blocks.size());
    for (const RowGroup::Block& block : group.blocks)
        starts.push_back(block.row);
    return starts;
}

/// The step before `row` is clearly longer than those within the round that would begin there.
bool followsWait(const CellColumn& stamps, size_t row, size_t devices)
{
    constexpr double leastRatio = 1.5;
    if (row == 0 || row >= stamps.size())
        return true;
    const double wait = std::abs(stamps[row] - stamps[row - 1]);
    for (size_t next = row + 1; next < std::min(row + devices, stamps.size()); ++next) {
        if (!(wait > leastRatio * std::abs(stamps[next] - stamps[next - 1])))
            return false;
    }
    return wait > 0;
}

/// The rows of a round are written in a burst, and then the logger sleeps.
size_t devicesByStamps(const CellColumn& stamps)
{
    const size_t rows = std::min(stamps.size(), rowsToStudy);
    for (size_t devices = 2; devices <= std::min(mostDevices, rows * 2 / 3); ++devices) {
        size_t rounds = 0;
        bool beginsLog = false;
        for (size_t row = 0; row + devices < rows; ++row) {
            const bool isTight =
                row > 0 || std::abs(stamps[devices] - stamps[devices - 1]) > std::abs(stamps[devices - 1] - stamps[0]);
            const bool isRound =
                isTight && followsWait(stamps, row, devices) && followsWait(stamps, row + devices, devices);
            rounds += isRound ? 1 : 0;
            beginsLog |= isRound && row == 0;
        }
        // One burst further down is a logger that has sped up.
        if ((rounds > 1 || beginsLog) && rounds * 5 >= (rows - 1) / devices * 4)
            return devices;
    }
    return 1;
}

/// How much the rows differ from those `lag` above them, against how much from their neighbours; by the column that
/// shows it best. Nothing where no column varies.
std::optional<double> differenceAtLag(const RowGroup& group, size_t lag)
{
    const size_t rows = std::min(group.size(), rowsToStudy);
    const auto difference = [&](const CellColumn& column, size_t distance) {
        double sum = 0;
        for (size_t row = lag; row < rows; ++row) {
            const double step = std::abs(column[row] - column[row - distance]);
            if (!std::isnan(step))
                sum += std::log1p(step);
            else if (Words::bitsOf(column[row]) != Words::bitsOf(column[row - distance]))
                ++sum;
        }
        return sum;
    };
    std::optional<double> least;
    for (const CellColumn& column : group.columns) {
        if (const double near = column.isConstant() ? 0 : difference(column, 1); near > 0)
            least = std::min(least.value_or(std::numeric_limits<double>::infinity()), difference(column, lag) / near);
    }
    return least;
}

/// Each device keeps to a level of its own, so a row is more like the one a round ago than like its neighbour.
size_t devicesByValues(const RowGroup& group)
{
    constexpr size_t fewestRounds = 4;
    constexpr double clearlyCloser = 0.5;
    std::vector<double> differences;
    for (size_t devices = 2; devices <= std::min(mostDevices / 2, group.size() / fewestRounds); ++devices)
        differences.push_back(differenceAtLag(group, devices).value_or(1));
    const double least = differences.empty() ? 1 : std::ranges::min(differences);
    if (least > clearlyCloser)
        return 1;
    // Every multiple of the true number fits about as well.
    return 2 + size_t(std::ranges::find_if(differences, [&](double each) { return each <= least + 0.1; }) -
                      differences.begin());
}

/// Follows the bursts, so that a lost row does not hand every later one to the wrong device.
std::vector<size_t> startsOfBursts(const CellColumn& stamps, size_t devices)
{
    const auto beginsRound = [&](size_t row) { return followsWait(stamps, row, devices); };
    std::vector<size_t> starts;
    for (size_t row = 0; row < stamps.size();) {
        starts.push_back(row);
        size_t length = devices;
        if (!beginsRound(row + devices)) {
            for (size_t shorter = 1; shorter < devices; ++shorter)
                length = beginsRound(row + shorter) && beginsRound(row + shorter + devices) &&
                                 beginsRound(row + shorter + 2 * devices)
                             ? shorter
                             : length;
        }
        row += length;
    }
    return starts;
}

std::vector<size_t> everyNth(size_t rows, size_t step)
{
    std::vector<size_t> starts;
    for (size_t row = 0; row < rows; row += step)
        starts.push_back(row);
    return starts;
}

size_t lengthOfRound(const std::vector<size_t>& starts, size_t round, size_t rows)
{
    return (round + 1 < starts.size() ? starts[round + 1] : rows) - starts[round];
}

/// Where the rounds keep one length for a while and then another, because a device has vanished or come: the longest.
std::optional<size_t> mostOfChangingDevices(const std::vector<size_t>& starts, size_t rows)
{
    constexpr size_t fewestRounds = 5;
    std::set<size_t> lengths;
    size_t steadyRounds = 0;
    for (size_t first = 0, end = 0; first < starts.size(); first = end) {
        const size_t length = lengthOfRound(starts, first, rows);
        while (end < starts.size() && lengthOfRound(starts, end, rows) == length)
            ++end;
        if (end - first >= fewestRounds && length <= mostDevices) {
            lengths.insert(length);
            steadyRounds += end - first;
        }
    }
    const bool isClear = lengths.size() > 1 && steadyRounds * 10 >= starts.size() * 9;
    return isClear ? std::optional(*lengths.rbegin()) : std::nullopt;
}

/// The rows of a round that is not whole could be any device's, unless the log ends in it. Where the rounds stay
/// shorter, they still add up to what the remaining devices draw.
void splitIntoWholeRounds(RowTable& table, const std::vector<size_t>& starts, size_t devices)
{
    const RowGroup all = std::move(table.groups.front());
    std::vector<std::vector<size_t>> rows(devices);
    qint64 lost = 0;
    for (size_t round = 0; round < starts.size(); ++round) {
        const size_t length = lengthOfRound(starts, round, all.size());
        const bool lasts = round + 1 == starts.size() || length == lengthOfRound(starts, round + 1, all.size());
        const bool isWhole = length == devices || (lasts && length < devices);
        lost += isWhole ? 0 : qint64(length);
        for (size_t place = 0; isWhole && place < length; ++place)
            rows[place].push_back(starts[round] + place);
    }
    table.groups.clear();
    for (const std::vector<size_t>& ofDevice : rows) {
        if (!ofDevice.empty())
            table.groups.push_back(all.picked(ofDevice));
    }
    if (lost > 0)
        table.warnings.push_back(
            {WarningKind::SkippedRows, 0,
             u"%1 left out, because a round of %2 devices lacks a row and the others could be any device's"_s.arg(
                 countText(lost, u"row"_s) + (lost == 1 ? u" was"_s : u" were"_s), QString::number(devices))});
}

bool hasWholeSeconds(const CellColumn& stamps)
{
    for (size_t row = 0; row < std::min(stamps.size(), rowsToStudy); ++row) {
        if (std::fmod(stamps[row], microsPerSecond) != 0)
            return false;
    }
    return true;
}

/// The rounds of a logger that sleeps far longer than it writes, however many rows each has. Empty where the stamps are
/// too coarse to show that.
std::vector<size_t> startsAfterLongWaits(const CellColumn& stamps)
{
    Values steps;
    for (size_t row = 1; row < std::min(stamps.size(), rowsToStudy); ++row)
        steps.push_back(stamps[row] - stamps[row - 1]);
    if (steps.empty())
        return {};
    // Even among the most devices, this step is a wait.
    const auto wait = steps.end() - 1 - std::ssize(steps) / std::ptrdiff_t(mostDevices + 8);
    std::ranges::nth_element(steps, wait);
    if (*wait <= microsPerSecond && hasWholeSeconds(stamps))
        return {};
    std::vector<size_t> starts{0};
    for (size_t row = 1; row < stamps.size(); ++row) {
        if (stamps[row] - stamps[row - 1] > *wait / 4)
            starts.push_back(row);
    }
    return starts;
}

} // namespace

bool comesInBursts(const RowGroup& group)
{
    constexpr size_t fewestBursts = 3;
    const std::vector<size_t> starts = startsAfterLongWaits(group.stamps);
    const auto [length, share] = usualLength(starts, group.size());
    return starts.size() > fewestBursts && length > 1 && length <= mostDevices && share >= 0.8;
}

void stampRowsByDateLines(RowTable& table)
{
    if (table.firstStamp || !table.firstDateLine)
        return;
    for (const RowGroup& group : table.groups) {
        const size_t length = usualLength(blockStarts(group), group.size()).first;
        const bool isDated = group.blocks.size() > 1 && std::ranges::all_of(group.blocks, [](const auto& block) {
                                 return block.stamp.has_value();
                             });
        // Longer blocks are whole logs, each under the date of its start.
        if (!isDated || length > (table.keys(group).isEmpty() ? mostDevices : 1))
            return;
    }
    table.firstStamp = table.firstDateLine;
    for (RowGroup& group : table.groups) {
        Values stamps;
        for (size_t block = 0; block < group.blocks.size(); ++block)
            stamps.resize(block + 1 < group.blocks.size() ? group.blocks[block + 1].row : group.size(),
                          *group.blocks[block].stamp);
        group.stamps = CellColumn(stamps);
    }
}

std::vector<RowGroup> splitByPlace(const RowGroup& group, const std::vector<size_t>& starts)
{
    std::vector<std::vector<size_t>> rows;
    for (size_t round = 0; round < starts.size(); ++round) {
        const size_t length = lengthOfRound(starts, round, group.size());
        rows.resize(std::max(rows.size(), length));
        for (size_t place = 0; place < length; ++place)
            rows[place].push_back(starts[round] + place);
    }
    std::vector<RowGroup> groups;
    groups.reserve(rows.size());
    for (const std::vector<size_t>& ofPlace : rows)
        groups.push_back(group.picked(ofPlace));
    return groups;
}

void tellUnnamedDevicesApart(RowTable& table, const QString& advice, bool isLikely)
{
    if (table.groups.size() != 1)
        return;
    const RowGroup& group = table.groups.front();
    const auto split = [&](const std::vector<size_t>& starts, size_t devices, const QString& evidence, bool isSure) {
        const QString message =
            u"rows name no device, and %1 that %2 take turns; %3"_s.arg(evidence, QString::number(devices), advice);
        if (isSure)
            table.notes << u"The %1."_s.arg(message);
        else
            table.warnings.push_back({WarningKind::GuessedDevices, group.line, u"the "_s + message});
        splitIntoWholeRounds(table, starts, devices);
    };
    const bool isStamped = table.firstStamp.has_value();
    const std::vector<size_t> blocks = blockStarts(group);
    const auto [perBlock, share] = usualLength(blocks, group.size());
    const std::vector<size_t> rounds = isStamped ? startsAfterLongWaits(group.stamps) : blocks;
    if (const std::optional<size_t> most = isLikely ? mostOfChangingDevices(rounds, group.size()) : std::nullopt) {
        split(rounds, *most, u"rounds of changing length show"_s, false);
        return;
    }
    const size_t byStamps = isStamped ? devicesByStamps(group.stamps) : 1;
    if (isLikely && share >= 0.8 && perBlock <= mostDevices && (!isStamped || perBlock == byStamps)) {
        if (perBlock > 1)
            split(blocks, perBlock, u"the headers and dates between them show"_s, true);
        return;
    }
    if (byStamps > 1) {
        // Stamps of whole seconds, one after the other, may as well be of one device that is read that often.
        const double step =
            std::abs(group.stamps[std::min(2 * byStamps, group.size()) - 1] - group.stamps[byStamps - 1]);
        const bool readsTwoWays =
            hasWholeSeconds(group.stamps) && step <= (table.firstStamp->hasSeconds ? 1 : 60) * microsPerSecond;
        const bool sharesStamps = group.stamps[1] == group.stamps[0];
        if (readsTwoWays ? isLikely && differenceAtLag(group, byStamps).value_or(0) <= 1 : isLikely || sharesStamps)
            split(startsOfBursts(group.stamps, byStamps), byStamps, u"their stamps show"_s, isLikely && !readsTwoWays);
        return;
    }
    // Polled without a pause, the rows of a round are as far apart as the rounds.
    constexpr double slowestPolling = 0.02 * microsPerSecond;
    const bool stampsTellNothing =
        !isStamped ||
        std::abs(group.stamps[group.size() - 1] - group.stamps[0]) < slowestPolling * double(group.size()) ||
        (hasWholeSeconds(group.stamps) && group.size() > 2 &&
         (group.stamps[0] == group.stamps[1] || group.stamps[1] == group.stamps[2]));
    if (const size_t devices = isLikely && stampsTellNothing ? devicesByValues(group) : 1; devices > 1)
        split(everyNth(group.size(), devices), devices, u"their values suggest"_s, false);
}

} // namespace hws

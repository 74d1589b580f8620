#include "core/readers/darshan/dxt_row.h"

#include "core/readers/text_scan.h"

#include <cmath>

namespace hws {
namespace {

bool isDxtInteger(std::string_view word)
{
    return !word.empty() &&
           std::ranges::all_of(word, [](char character) { return scan::isDigit(character) || character == '-'; });
}

/// The offset fills 16 columns, so a longer one runs into the segment number before it.
bool skipSegmentAndOffset(std::string_view& line, bool hasOffset)
{
    constexpr size_t offsetWidth = 16;
    const std::string_view segment = scan::takeWord(line);
    return isDxtInteger(segment) && (!hasOffset || segment.size() > offsetWidth || isDxtInteger(scan::takeWord(line)));
}

/// The point is required: it is what tells a time from a length where a column is missing.
std::optional<double> dxtSeconds(std::string_view word)
{
    const std::optional<double> seconds = scan::number<double>(word);
    return seconds && std::abs(*seconds) <= longestTraceSeconds && word.find('.') != std::string_view::npos
               ? seconds
               : std::nullopt;
}

} // namespace

std::optional<DxtRow> parseDxtRow(std::string_view line, bool hasOffset)
{
    const std::string_view module = scan::takeWord(line);
    const std::optional<qint32> rank = scan::number<qint32>(scan::takeWord(line));
    const std::string_view direction = scan::takeWord(line);
    const bool isPosix = module == "X_POSIX";
    const bool isWrite = direction == "write";
    if ((!isPosix && module != "X_MPIIO") || !rank || (!isWrite && direction != "read") ||
        !skipSegmentAndOffset(line, hasOffset))
        return std::nullopt;

    const std::optional<quint64> bytes = scan::number<quint64>(scan::takeWord(line));
    const std::string_view startText = scan::takeWord(line);
    const std::string_view endText = scan::takeWord(line);
    const std::optional<double> start = dxtSeconds(startText);
    const std::optional<double> end = dxtSeconds(endText);
    if (!bytes || !start || !end)
        return std::nullopt;
    return DxtRow{.operation = {.start = *start,
                                .end = std::max(*start, *end),
                                .bytes = *bytes,
                                .rank = *rank,
                                .layer = isPosix ? IoLayer::Posix : IoLayer::MpiIo,
                                .isWrite = isWrite},
                  .isWhole = endText.size() - endText.find('.') >= startText.size() - startText.find('.')};
}

} // namespace hws

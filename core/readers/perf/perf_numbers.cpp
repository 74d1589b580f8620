#include "core/readers/perf/perf_numbers.h"

#include "core/readers/text_scan.h"

#include <limits>

namespace hws {
namespace {

/// The last mark of a number, unless three digits follow it: perf prints no count with three decimals.
char evidentDecimalMark(std::string_view value)
{
    const size_t mark = value.find_last_of(".,");
    if (mark == std::string_view::npos || value.size() - mark == 4 || value.find(value[mark]) != mark)
        return 0;
    return value[mark];
}

/// 0 where no number has decimals, so that every mark groups digits.
char blockDecimalMark(const PerfBlock& block)
{
    if (block.decimalMark != 0)
        return block.decimalMark;
    for (const PerfCount& count : block.counts) {
        if (const char mark = count.decimalMark != 0 ? count.decimalMark : evidentDecimalMark(count.value))
            return mark;
    }
    return 0;
}

std::optional<double> groupedValue(const PerfCount& count, char decimalMark)
{
    const size_t mark = count.value.find(decimalMark);
    const std::string_view whole = count.value.substr(0, mark);
    const size_t lastGroup = whole.size() - (whole.find_last_not_of("0123456789") + 1);
    if (lastGroup != whole.size() && lastGroup != 3 && lastGroup != 4)
        return std::nullopt;
    std::string digits;
    for (const char character : whole) {
        if (scan::isDigit(character))
            digits += character;
    }
    if (mark != std::string_view::npos) {
        const std::string_view decimals = count.value.substr(mark + 1);
        // Events are counted in whole numbers, so this is the grouping of another locale.
        if (count.unit.empty() && decimals.size() == 3 && whole.size() <= 3)
            return std::nullopt;
        digits.append(".").append(decimals);
    }
    const std::optional<double> value = scan::number<double>(digits);
    return value && *value <= double(std::numeric_limits<quint64>::max()) ? value : std::nullopt;
}

} // namespace

Values readCountValues(const PerfBlock& block, const QString& path)
{
    const char decimalMark = blockDecimalMark(block);
    Values values;
    values.reserve(block.counts.size());
    for (const PerfCount& count : block.counts) {
        const std::optional<double> value =
            count.value.empty() ? std::numeric_limits<double>::quiet_NaN() : groupedValue(count, decimalMark);
        if (!value)
            throw Error(path, count.line,
                        u"\"%1\" is no count under the decimal %2 of the other numbers; run perf with LC_ALL=C"_s.arg(
                            scan::toText(count.value), decimalMark == ',' ? u"comma"_s : u"point"_s));
        values.push_back(*value);
    }
    return values;
}

} // namespace hws

#include "core/readers/perf/perf_lines.h"
#include "core/readers/text_scan.h"

namespace hws {
namespace {

/// The fields of one line. Those past its end are empty.
class CsvFields
{
public:
    CsvFields(std::string_view line, std::string_view separator)
    {
        constexpr size_t mostFields = 40;
        while (m_fields.size() < mostFields) {
            // The blank in "<not counted>" separates nothing.
            const size_t end = line.find(separator, line.starts_with("<not ") ? 5 : 0);
            std::string_view field = scan::trimmed(line.substr(0, end));
            if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"'))
                field = field.substr(1, field.size() - 2);
            m_fields.push_back(field);
            if (end == std::string_view::npos)
                break;
            line.remove_prefix(end + separator.size());
        }
    }

    size_t size() const { return m_fields.size(); }
    std::string_view operator[](size_t index) const { return index < size() ? m_fields[index] : std::string_view(); }
    /// From one field to a later one, with the separators between them.
    std::string_view joined(size_t first, size_t last) const { return {m_fields[first].begin(), m_fields[last].end()}; }

private:
    std::vector<std::string_view> m_fields;
};

/// Reads the time and the CPU, core or thread. Returns the index of the value.
size_t readLeadingFields(const CsvFields& fields, PerfCount& count)
{
    size_t next = 0;
    const std::string_view second = fields[1];
    if (fields[0] == "summary") {
        ++next;
    } else if (decimalMarkOf(fields[0]) == '.' &&
               (plainDecimal(second) || isMissingCount(second) || isPerfPart(second) || isPerfAggregate(second))) {
        count.time = plainDecimal(fields[0]);
        next += count.time ? 1 : 0;
    }
    if (isPerfAggregate(fields[next]) && isWholeNumber(fields[next + 1])) {
        count.part = fields[next];
        return next + 2;
    }
    if (isPerfPart(fields[next]))
        count.part = fields[next++];
    return next;
}

/// The share of the time that the counter ran, which follows its nanoseconds. A decimal comma may have split it.
std::optional<std::string_view> runningField(const CsvFields& fields, size_t index, bool splitsAtComma)
{
    if (!isWholeNumber(fields[index - 1]))
        return std::nullopt;
    std::string_view text = fields[index];
    // 0 of 0 nanoseconds.
    if (text == "nan" || text == "-nan" || text == "NaN" || text == "-NaN")
        return text;
    if (splitsAtComma && isWholeNumber(text) && isWholeNumber(fields[index + 1]) && fields[index + 1].size() == 2)
        text = fields.joined(index, index + 1);
    const bool hasTwoDecimals = text.size() > 3 && text.find_first_of(".,") == text.size() - 3;
    // Rounding between a counter's two clocks can lift it a little over 100.
    const bool fits = (hasTwoDecimals || text == "100") && plainDecimal(text).value_or(200) < 102;
    return fits ? std::optional(text) : std::nullopt;
}

/// Reads the event, the cgroup and the standard error, which lie in the fields from `first` to before `end`.
bool readCsvNames(const CsvFields& fields, size_t first, size_t end, std::string_view separator, PerfCount& count)
{
    if (fields[end - 1].ends_with('%')) {
        const bool isSplit = separator == "," && count.decimalMark == ',';
        const std::string_view error = isSplit ? fields.joined(end - 2, end - 1) : fields[end - 1];
        count.errorPercent = plainDecimal(error.substr(0, error.size() - 1));
        end -= isSplit ? 2 : 1;
    }
    if (end <= first)
        return false;
    // An event such as "cpu/event=0x3c,umask=1/" or "cycles:u" may hold the separator.
    size_t last = separator == ":" ? end - 1 : first;
    while (last + 1 < end && std::ranges::count(fields.joined(first, last), '/') % 2 == 1)
        ++last;
    count.event = fields.joined(first, last);
    if (last + 1 < end)
        count.cgroup = fields[last + 1];
    return last + 2 >= end;
}

std::optional<PerfCount> parseCsvWith(std::string_view line, std::string_view separator)
{
    const CsvFields fields(line, separator);
    const bool splitsAtComma = separator == ",";
    PerfCount count;
    size_t next = readLeadingFields(fields, count);
    const bool valueIsSplit = splitsAtComma && isWholeNumber(fields[next]) && isWholeNumber(fields[next + 1]);
    const std::string_view value = valueIsSplit ? fields.joined(next, next + 1) : fields[next];
    if (!isMissingCount(value) && (value.empty() || !scan::isDigit(value.front()) || !scan::isDigit(value.back()) ||
                                   value.find_first_not_of("0123456789.,") != std::string_view::npos))
        return std::nullopt;
    count.value = isMissingCount(value) ? std::string_view() : value;
    next += valueIsSplit ? 2 : 1;
    count.unit = fields[next++];

    for (size_t index = next + 2; index < fields.size(); ++index) {
        const std::optional<std::string_view> running = runningField(fields, index, splitsAtComma);
        if (!running)
            continue;
        count.runningPercent = plainDecimal(*running);
        count.decimalMark = decimalMarkOf(*running);
        // Some versions print the standard error here instead.
        if (const std::string_view error = fields[index + 1]; error.ends_with('%'))
            count.errorPercent = plainDecimal(error.substr(0, error.size() - 1));
        const bool isCount = (!valueIsSplit || count.decimalMark == ',') &&
                             readCsvNames(fields, next, index - 1, separator, count) &&
                             isPerfUnitAndEvent(count.unit, count.event);
        return isCount ? std::optional(count) : std::nullopt;
    }
    return std::nullopt;
}

/// What stands between the first field and the next. An empty unit doubles it.
std::string_view firstPunctuation(std::string_view line)
{
    const auto isContent = [](char character) {
        return scan::isDigit(character) || scan::isLetter(character) || scan::contains(".-_", {&character, 1});
    };
    line.remove_prefix(line.starts_with('<') ? line.find('>') + 1 : 0);
    line = line.substr(0, line.find("<not "));
    const auto* begin = std::ranges::find_if_not(line, isContent);
    return {begin, std::find_if(begin, line.end(), isContent)};
}

} // namespace

std::optional<PerfCount> parsePerfCsv(std::string_view line, std::string_view& separator)
{
    if (!separator.empty())
        return parseCsvWith(line, separator);
    if (!scan::contains(line, "100") && line.find_first_of(".,") == std::string_view::npos)
        return std::nullopt;
    const std::string_view found = firstPunctuation(line);
    for (const std::string_view candidate :
         std::initializer_list<std::string_view>{",", ";", "\t", "|", found.substr(0, found.size() / 2), found}) {
        if (candidate.empty() || !scan::contains(line, candidate))
            continue;
        if (std::optional<PerfCount> count = parseCsvWith(line, candidate)) {
            separator = candidate;
            return count;
        }
    }
    return std::nullopt;
}

bool resemblesPerfCsv(std::string_view line, std::string_view separator)
{
    constexpr size_t fewestFields = 7;
    const CsvFields fields(line, separator);
    for (size_t index = 4; index < fields.size() && fields.size() >= fewestFields; ++index) {
        if (fields[index] == "100.00" ? !fields[index - 1].empty()
                                      : runningField(fields, index, separator == ",").has_value())
            return true;
    }
    return false;
}

} // namespace hws

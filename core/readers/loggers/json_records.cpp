#include "core/readers/loggers/json_records.h"

#include "core/readers/text_scan.h"

#include <QRegularExpression>

#include <simdjson.h>

namespace hws {
namespace {

constexpr size_t runsToTheEnd = std::string_view::npos;

/// Of the object, array or string that begins the text; 0 where it breaks off and another line follows. Records are
/// found before they are parsed, so that a damaged one costs no other.
size_t lengthOfJsonValue(std::string_view text)
{
    constexpr int deepest = 64;
    int depth = 0;
    bool isInString = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (character == '\n' && (isInString || text.substr(at + 1).starts_with("{\"")))
            return 0;
        if (character == '"')
            isInString = !isInString;
        else if (isInString)
            at += character == '\\' ? 1 : 0;
        else if (character == '{' || character == '[')
            ++depth;
        else if (character == '}' || character == ']')
            --depth;
        if (depth > deepest)
            throw Error(u"its JSON is nested deeper than %1 levels; check what wrote it"_s.arg(deepest));
        if (depth == 0 && !isInString)
            return at + 1;
    }
    return runsToTheEnd;
}

class RecordParser
{
public:
    /// Returns whether it is JSON.
    bool parse(std::string_view object, Records& records)
    {
        m_padded.assign(object).append(simdjson::SIMDJSON_PADDING, ' ');
        m_name.clear();
        try {
            simdjson::ondemand::document document = m_parser.iterate(m_padded.data(), object.size(), m_padded.size());
            flatten(document.get_value(), records);
            return true;
        } catch (const simdjson::simdjson_error&) {
            return false;
        }
    }

private:
    void flatten(simdjson::ondemand::value value, Records& records) // NOLINT(misc-no-recursion): the depth is limited
    {
        constexpr size_t longestName = 1000;
        const size_t length = m_name.size();
        const auto enter = [&](std::string_view key) {
            m_name.resize(length);
            m_name.append(length > 0 ? "." : "").append(key);
            if (m_name.size() > longestName)
                throw Error(u"a key has over 1,000 bytes, with those around it; check what wrote it"_s);
        };
        // Numbers are passed on as text. Python writes NaN, which is no JSON, and a stamp may have too many digits.
        const std::string_view token = value.raw_json_token();
        if (token.starts_with('{')) {
            for (simdjson::ondemand::field field : value.get_object()) {
                enter(field.unescaped_key());
                flatten(field.value(), records);
            }
        } else if (token.starts_with('[')) {
            size_t index = 0;
            for (auto element : value.get_array()) {
                enter(std::to_string(index++));
                flatten(element.value(), records);
            }
        } else if (token.starts_with('"')) {
            records.set(m_name, value.get_string());
        } else {
            records.set(m_name, token.substr(0, token.find_first_of(" \t\r\n")));
        }
    }

    simdjson::ondemand::parser m_parser;
    std::string m_padded;
    std::string m_name;
};

/// `line` is that on which the text begins.
Records recordsAmong(std::string_view text, qint64 line)
{
    Records records;
    RecordParser parser;
    const auto skip = [&](size_t count) {
        line += std::ranges::count(text.substr(0, count), '\n');
        text.remove_prefix(std::min(count, text.size()));
    };
    const auto skipToNext = [&] { skip(text.find_first_not_of(std::string_view(" \t\r\n,[]\x1e\0", 9))); };
    for (skipToNext(); !text.empty(); skipToNext()) {
        const size_t length = text.starts_with('{') ? lengthOfJsonValue(text) : text.find_first_of("{\n");
        const std::string_view part = text.substr(0, length > 0 ? length : text.find('\n'));
        if (length == runsToTheEnd)
            records.remarks().notes
                << u"the record on line %1 is cut, as when a logger is killed, so it is left out."_s.arg(line);
        else if (length > 0 && text.starts_with('{') && parser.parse(part, records))
            records.endRecord(line);
        else
            records.addFault(line, (part.starts_with('{') ? "broken JSON: " : "") + std::string(part));
        skip(part.size());
    }
    return records;
}

bool isListOfReadings(std::string_view list)
{
    list.remove_prefix(std::min(list.find_first_not_of(" \t\r\n", 1), list.size()));
    Records first;
    if (!list.starts_with('{') || !RecordParser().parse(list.substr(0, lengthOfJsonValue(list)), first))
        return false;
    const std::vector<Field> fields = first.fields();
    return std::ranges::any_of(fields, isNamedAsTime) && !possibleMeters(fields, {}).empty();
}

/// As in {"gpu": "A100", "samples": [...]}
std::optional<Records> recordsWithin(std::string_view text, size_t objectStart)
{
    std::optional<Records> records;
    for (size_t at = objectStart + 1; (at = text.find_first_of("\"[{", at)) != std::string_view::npos;) {
        const std::string_view value = text.substr(at, lengthOfJsonValue(text.substr(at)));
        if (value.starts_with('[') && isListOfReadings(value)) {
            if (records)
                throw Error(u"it has several lists of readings, and nothing says whether they add up; "
                            u"write them as one list with a key for the device"_s);
            records = recordsAmong(value, 1 + std::ranges::count(text.substr(0, at), '\n'));
        }
        at += std::max<size_t>(value.size(), 1);
    }
    return records;
}

} // namespace

std::optional<Records> jsonRecords(std::string_view text)
{
    constexpr size_t topSize = 2048;
    static const QRegularExpression start(uR"(\A(?:[^\n]*\n){0,5}?[\s\x1e]*(?:\[\s*)*+(\{)\s*")"_s);
    // Traces, the answers of Prometheus and our own results have lists of records too.
    static const QRegularExpression ofOthers(
        uR"x("(traceEvents|resultType|format_version|_hws_\w+)"\s*:|"ph"\s*:\s*"\w"|"metric"\s*:\s*\{)x"_s);
    const std::string_view top = text.substr(0, topSize);
    // Lists within lists are no records, but their depth is the better reason to give.
    if (top.starts_with("[["))
        lengthOfJsonValue(top);
    if (!scan::contains(top, "{"))
        return std::nullopt;
    const QString topText = QString::fromLatin1(QByteArrayView(top));
    const QRegularExpressionMatch match = start.match(topText);
    if (!match.hasMatch() || topText.contains(ofOthers))
        return std::nullopt;
    const auto first = size_t(match.capturedStart(1));
    const size_t length = lengthOfJsonValue(text.substr(first));
    if (length == runsToTheEnd || (length > 0 && text.find('{', first + length) == std::string_view::npos))
        return recordsWithin(text, first);
    Records records = recordsAmong(text, 1);
    return records.size() > std::max<size_t>(records.faultCount(), 1) ? std::optional(std::move(records))
                                                                      : std::nullopt;
}

} // namespace hws

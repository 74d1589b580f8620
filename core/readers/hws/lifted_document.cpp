#include "core/readers/hws/lifted_document.h"

#include "core/readers/hws/event_names.h"
#include "core/readers/hws/lines.h"

#include <charconv>

namespace hws {
namespace {

constexpr std::string_view namesTag = "!hws-viewer-names";

std::optional<size_t> placeholderIndex(const YamlNode& node, std::string_view tag, size_t count)
{
    size_t index = count;
    if (node.tag == tag)
        std::from_chars(node.scalar.data(), node.scalar.data() + node.scalar.size(), index);
    return index < count ? std::optional(index) : std::nullopt;
}

bool leavesQuoteOpen(std::string_view value)
{
    if (!value.starts_with('"') && !value.starts_with('\''))
        return false;
    const char quote = value.front();
    for (size_t index = 1; index < value.size(); ++index) {
        const bool isEscape = quote == '"' ? value[index] == '\\' : value.substr(index).starts_with("''");
        if (isEscape)
            ++index;
        else if (value[index] == quote)
            return false;
    }
    return true;
}

/// The lines after it may then be free text that only looks like YAML.
bool mayOpenLongText(std::string_view line)
{
    const size_t colon = line.find(": ");
    std::string_view value = yaml_lines::trimmed(colon == std::string_view::npos ? line : line.substr(colon + 2));
    if (value.starts_with("- "))
        value.remove_prefix(2);
    return value.starts_with('|') || value.starts_with('>') || leavesQuoteOpen(value);
}

} // namespace

LiftedDocument::LiftedDocument(const DocumentText& document)
    : m_text(document.text)
    , m_line(document.firstLine)
    , m_lists(document.lists)
{
    for (const ValueList& list : m_lists)
        m_aliases.addWritten(list.values.size());
    using namespace yaml_lines;
    std::optional<size_t> longTextIndentation;
    for (size_t position = 0; position < m_text.size();) {
        // Only the start of a line is looked at here, as a line may be megabytes long.
        const std::string_view rest = m_text.substr(position);
        const size_t depth = indentation(rest);
        const bool isEmptyLine = rest.substr(depth).starts_with('\n') || rest.substr(depth).starts_with('\r');
        if (longTextIndentation && depth <= *longTextIndentation && !isEmptyLine)
            longTextIndentation.reset();

        size_t length = 0;
        for (const auto step : {&LiftedDocument::dropCodeFence, &LiftedDocument::splitTwins, &LiftedDocument::liftNames,
                                &LiftedDocument::liftList, &LiftedDocument::liftBlockList,
                                &LiftedDocument::dropUnclosedList, &LiftedDocument::dropCutLastLine}) {
            if (length == 0 && !longTextIndentation)
                length = (this->*step)(position);
        }
        if (length == 0) {
            const std::string_view line = lineAt(m_text, position);
            if (!longTextIndentation && !isBlankOrComment(line) && mayOpenLongText(line))
                longTextIndentation = depth;
            m_skeleton += line;
            m_line += line.ends_with('\n') ? 1 : 0;
            length = line.size();
        }
        position += length;
    }
    if ((document.wasOverrun || !m_twins.empty()) && m_cutLines.empty())
        m_cutLines.push_back(m_line);
    m_mayHaveAliases = m_skeleton.find('*') != std::string::npos;
}

size_t LiftedDocument::replace(size_t position, size_t length, std::string_view replacement)
{
    m_skeleton += replacement;
    const std::string_view replaced = m_text.substr(position, length);
    for (size_t at = replaced.find('\n'); at != std::string_view::npos; at = replaced.find('\n', at + 1)) {
        m_skeleton += '\n';
        ++m_line;
    }
    return length;
}

/// A recording that was copied out of a chat or an issue.
size_t LiftedDocument::dropCodeFence(size_t position)
{
    return m_text.substr(position).starts_with("```")
               ? replace(position, yaml_lines::lineAt(m_text, position).size(), {})
               : 0;
}

/// PLSSVM joins the blocks of devices that share a name as it does numbers: "name: [", a line "," and a line "]".
size_t LiftedDocument::splitTwins(size_t position)
{
    using namespace yaml_lines;
    constexpr size_t longestLine = 200;
    const std::string_view line = lineAt(m_text.substr(0, position + longestLine), position);
    const std::string_view content = trimmed(line);
    if (!m_twins.empty() && content == "]") {
        m_twins = {};
        return replace(position, line.size(), {});
    }
    if (const auto [key, value] = splitKey(line); value == "[") {
        const std::string_view next = trimmed(m_text.substr(position + line.size(), longestLine));
        if (!next.starts_with("sampling_interval:"))
            return 0;
        m_twins = line.substr(0, indentation(line) + key.size());
    } else if (m_twins.empty() || content != ",") {
        return 0;
    }
    return replace(position, line.size(), std::string(m_twins) + twinMark + std::to_string(m_line) + ':');
}

size_t LiftedDocument::liftNames(size_t position)
{
    using namespace yaml_lines;
    constexpr std::string_view key = "names:";
    const std::string_view rest = m_text.substr(position);
    const size_t depth = indentation(rest);
    if (!rest.substr(depth).starts_with(key))
        return 0;
    const size_t listStart = std::min(rest.find_first_not_of(blanks, depth + key.size()), rest.size());
    const std::optional<size_t> length = literalNamesLength(rest.substr(listStart), depth);
    if (!length)
        return 0;
    m_names.push_back({rest.substr(listStart, *length), depth});
    const size_t listEnd = listStart + *length;
    return replace(position, listEnd + lineAt(rest, listEnd).size(),
                   placeholder(rest, "names", namesTag, m_names.size() - 1));
}

size_t LiftedDocument::liftList(size_t position)
{
    using namespace yaml_lines;

    const std::string_view line = lineAt(m_text, position);
    std::optional<ValueList> list = longListOfLine(line);
    if (!list)
        return 0;
    m_aliases.addWritten(list->values.size());
    m_lists.push_back(std::move(*list));
    m_skeleton += placeholder(line, splitKey(line).key, listTag, m_lists.size() - 1);
    return replace(position + line.size() - 1, 1, {}) + line.size() - 1;
}

/// An item on each line, as YAML libraries write lists.
size_t LiftedDocument::liftBlockList(size_t position)
{
    using namespace yaml_lines;
    const std::string_view line = lineAt(m_text, position);
    const auto [key, value] = splitKey(line);
    const std::string_view rest = m_text.substr(position + line.size());
    const size_t depth = indentation(rest);
    if (!isKeyOfLongList(key) || !value.empty() || depth < indentation(line) || !rest.substr(depth).starts_with("- "))
        return 0;
    const std::string_view dash = rest.substr(0, depth + 2);
    std::string items;
    size_t end = 0;
    size_t count = 0;
    for (; rest.substr(end).starts_with(dash); ++count) {
        const size_t lineEnd = rest.find('\n', end);
        if (lineEnd == std::string_view::npos)
            return 0;
        // From the blank after the dash.
        items.append(rest.substr(end + depth + 1, lineEnd - end - depth - 1)).push_back(',');
        end = lineEnd + 1;
    }
    items.pop_back();
    size_t next = end;
    while (next < rest.size() && isBlankOrComment(lineAt(rest, next)))
        next += lineAt(rest, next).size();
    const std::string_view after = lineAt(rest, next);
    if (indentation(after) > indentation(line) || trimmed(after) == "-" || trimmed(after).starts_with("- "))
        return 0;
    std::optional<ValueList> list = parseFlowList(items);
    if (!list || list->values.size() != count)
        return 0;
    m_aliases.addWritten(count);
    m_lists.push_back(std::move(*list));
    m_skeleton.append(placeholder(line, key, listTag, m_lists.size() - 1)).append(count + 1, '\n');
    m_line += qint64(count) + 1;
    return line.size() + end;
}

size_t LiftedDocument::dropUnclosedList(size_t position)
{
    using namespace yaml_lines;
    const std::string_view line = lineAt(m_text, position);
    const auto [key, value] = splitKey(line);
    if (!value.starts_with('[') || position < m_wrappedListEnd)
        return 0;
    // A bracket inside an event name closes nothing.
    const auto closes = [quoted = key == "names" && value.starts_with("[\"")](std::string_view text) {
        const size_t bracket = text.rfind(']');
        return bracket != std::string_view::npos &&
               (!quoted ||
                (std::ranges::count(text.substr(0, bracket), '"') % 2 == 0 && !text.substr(bracket).ends_with('"')));
    };
    if (closes(value))
        return 0;
    size_t end = position + line.size();
    while (end < m_text.size()) {
        const std::string_view next = lineAt(m_text, end);
        if (indentation(next) <= indentation(line) && !splitKey(next).key.empty())
            break;
        if (next.find(']') != std::string_view::npos) {
            m_wrappedListEnd = end;
            return 0;
        }
        end += next.size();
    }
    m_cutLines.push_back(m_line);
    return replace(position, end - position, {});
}

size_t LiftedDocument::dropCutLastLine(size_t position)
{
    using namespace yaml_lines;
    const std::string_view line = lineAt(m_text, position);
    const size_t end = position + line.size();
    if (isBlankOrComment(line) || m_text.find_first_not_of(blanks, end) != std::string_view::npos)
        return 0;
    const auto [key, value] = splitKey(line);
    const std::string_view content = trimmed(line);
    const bool looksClosed = std::string_view("]}\"'").find(content.back()) != std::string_view::npos;
    const bool mayBeTitle = position == 0 && line.ends_with('\n');
    const bool isUnfinishedKey = key.empty() && !looksClosed && !mayBeTitle &&
                                 content.find(' ') == std::string_view::npos && content != "---" && content != "...";
    // Without a line break after it, a bare value may have lost digits.
    const bool isUnfinishedValue =
        !line.ends_with('\n') && !key.empty() && (value.empty() || (key == "values" && !looksClosed));
    if (!isUnfinishedKey && !isUnfinishedValue && !leavesQuoteOpen(value))
        return 0;
    m_cutLines.push_back(m_line);
    return replace(position, line.size(), {});
}

bool LiftedDocument::isList(const YamlNode& node) const
{
    return node.isList() || placeholderIndex(node, listTag, m_lists.size()) ||
           placeholderIndex(node, namesTag, m_names.size());
}

std::optional<ValueList> LiftedDocument::takeList(const YamlNode& node)
{
    if (const std::optional<size_t> index = placeholderIndex(node, listTag, m_lists.size())) {
        m_aliases.addAliased(m_mayHaveAliases ? m_lists[*index].values.size() : 0, {}, node.line);
        return m_lists[*index];
    }
    if (placeholderIndex(node, namesTag, m_names.size())) {
        Values indices;
        std::vector<std::string> words;
        for (const QString& name : eventNames(node, 0)) {
            indices.push_back(static_cast<double>(words.size()));
            words.push_back(name.toStdString());
        }
        return ValueList{std::move(indices), std::move(words)};
    }
    return node.isList() ? valueListOf(node) : std::nullopt;
}

QStringList LiftedDocument::eventNames(const YamlNode& node, size_t count) const
{
    if (const std::optional<size_t> index = placeholderIndex(node, namesTag, m_names.size()))
        return splitLiteralNames(m_names[*index].list, m_names[*index].keyIndentation, count);
    QStringList names;
    for (const YamlNode::Ptr& item : node.items)
        names.append(item->text());
    return names;
}

} // namespace hws

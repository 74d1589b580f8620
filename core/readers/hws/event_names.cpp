#include "core/readers/hws/event_names.h"

#include "core/readers/hws/lines.h"
#include "core/readers/hws/vocabulary.h"
#include "core/readers/yaml_tree.h"

namespace hws {
namespace {

constexpr size_t notFound = std::string_view::npos;

/// The position of the bracket that closes the list at the end of `upToLineEnd`, before any comment.
size_t closingBracket(std::string_view upToLineEnd, size_t lineStart)
{
    using namespace yaml_lines;
    const std::string_view line = upToLineEnd.substr(lineStart);
    for (size_t bracket = line.rfind(']'); bracket != notFound; bracket = line.substr(0, bracket).rfind(']')) {
        std::string_view before = trimmed(upToLineEnd.substr(0, lineStart + bracket));
        if (before.ends_with(','))
            before.remove_suffix(1);
        if (before.ends_with('"') && isBlankOrComment(line.substr(bracket + 1)))
            return lineStart + bracket;
    }
    return notFound;
}

/// A line break that is followed by deeper indentation is an editor's wrapping; any other is part of the name.
QString unwrapped(std::string_view name, size_t keyIndentation)
{
    using namespace yaml_lines;
    constexpr size_t eventsIndentation = 2;
    std::string result;
    for (size_t lineBreak = name.find('\n'); lineBreak != notFound; lineBreak = name.find('\n')) {
        result += name.substr(0, lineBreak - (name.substr(0, lineBreak).ends_with('\r') ? 1 : 0));
        name.remove_prefix(lineBreak + 1);
        const size_t depth = indentation(name);
        const size_t samplerIndentation = keyIndentation - std::min(keyIndentation, eventsIndentation);
        result += depth > keyIndentation ? ' ' : '\n';
        name.remove_prefix(depth > keyIndentation ? depth : std::min(depth, samplerIndentation));
    }
    return QString::fromStdString(result.append(name));
}

QStringList splitAtSeparators(std::string_view list, size_t keyIndentation, bool needsBlank)
{
    const size_t first = list.find('"') + 1;
    std::string_view rest = list.substr(first, std::max(list.rfind('"'), first) - first);
    QStringList names;
    for (size_t quote = rest.find("\","); quote != notFound; quote = rest.find("\",", quote)) {
        const size_t next = rest.find_first_not_of(yaml_lines::blanks, quote + 2);
        if (next == notFound || rest[next] != '"' || (needsBlank && next == quote + 2)) {
            ++quote;
            continue;
        }
        names.append(unwrapped(rest.substr(0, quote), keyIndentation));
        rest.remove_prefix(next + 1);
        quote = 0;
    }
    names.append(unwrapped(rest, keyIndentation));
    return names;
}

/// Rejoins `say "a` and `b" now`, each of which leaves a quote open.
QStringList joinOpenQuotes(const QStringList& pieces)
{
    QStringList names;
    bool isOpen = false;
    for (const QString& piece : pieces) {
        if (isOpen)
            names.last() += u"\", \""_s + piece;
        else
            names.append(piece);
        isOpen = isOpen != (piece.count(u'"') % 2 == 1);
    }
    return names;
}

/// Rejoins each stretch of pieces between automatic events. It gives the right count only if that is the one reading.
QStringList joinBetweenAutomaticEvents(const QStringList& pieces)
{
    QStringList names;
    bool followsUserEvent = false;
    for (const QString& piece : pieces) {
        const bool isUserEvent = eventRole(piece) == EventRole::User;
        if (isUserEvent && followsUserEvent)
            names.last() += u"\", \""_s + piece;
        else
            names.append(piece);
        followsUserEvent = isUserEvent;
    }
    return names;
}

/// A YAML library quotes only some names, and escapes them properly.
QStringList readAsYaml(std::string_view list)
{
    QStringList names;
    try {
        for (const YamlNode::Ptr& document : parseYaml(list, {})) {
            for (const YamlNode::Ptr& item : document->items)
                names.append(item->text());
        }
    } catch (const Error&) {
        return {};
    }
    return names;
}

} // namespace

std::optional<size_t> literalNamesLength(std::string_view text, size_t keyIndentation)
{
    using namespace yaml_lines;
    if (!text.starts_with('[') || !trimmed(text.substr(1)).starts_with('"'))
        return std::nullopt;
    // Each line that ends in a bracket costs a parse of all before it.
    constexpr int mostBracketedLines = 32;
    int bracketedLines = 0;
    for (size_t start = 0; start < text.size();) {
        const std::string_view line = lineAt(text, start);
        const std::string_view key = start > 0 && indentation(line) <= keyIndentation ? splitKey(line).key : "";
        if (key == "sampling_interval" || key == "time_points" || key == "hardware_sampler" ||
            (start > 0 && trimmed(line).starts_with("names: [")))
            break;
        if (const size_t bracket = closingBracket(text.substr(0, start + line.size()), start); bracket != notFound)
            return bracket + 1;
        if (trimmed(line).ends_with(']') &&
            (++bracketedLines > mostBracketedLines || !readAsYaml(text.substr(0, start + line.size())).isEmpty()))
            break;
        start += line.size();
    }
    return std::nullopt;
}

QStringList splitLiteralNames(std::string_view list, size_t keyIndentation, size_t count)
{
    const auto fits = [&](const QStringList& names) { return static_cast<size_t>(names.size()) == count; };
    QStringList pieces = splitAtSeparators(list, keyIndentation, true);
    if (fits(pieces) || count == 0)
        return pieces;
    for (const QStringList& names : {splitAtSeparators(list, keyIndentation, false), readAsYaml(list),
                                     joinOpenQuotes(pieces), joinBetweenAutomaticEvents(pieces)}) {
        if (fits(names))
            return names;
    }
    return pieces;
}

} // namespace hws

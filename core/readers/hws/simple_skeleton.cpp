#include "core/readers/hws/simple_skeleton.h"

#include "core/readers/hws/lines.h"
#include <utility>

namespace hws {
namespace {

bool isBareScalar(std::string_view text)
{
    const auto isAlphanumeric = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    return !text.empty() && isAlphanumeric(text.front()) && text != "null" && text != "Null" && text != "NULL" &&
           std::ranges::all_of(
               text, [&](char c) { return isAlphanumeric(c) || c == '.' || c == '_' || c == '-' || c == '+'; });
}

/// With the tags that yaml-cpp gives.
bool readSimpleScalar(std::string_view value, YamlNode& node)
{
    constexpr std::string_view ownTag = "!hws-viewer-";
    node.kind = YamlNode::Kind::Scalar;
    if (value.size() > 1 && value.front() == '"' && value.back() == '"') {
        node.tag = "!";
        node.scalar = value.substr(1, value.size() - 2);
        return std::ranges::none_of(node.scalar, [](unsigned char c) { return c == '"' || c == '\\' || c < ' '; });
    }
    const size_t blank = value.starts_with(ownTag) ? value.find(' ') : std::string_view::npos;
    node.tag = blank == std::string_view::npos ? "?" : value.substr(0, blank);
    node.scalar = value.substr(blank + 1);
    return isBareScalar(node.scalar) && (node.tag == "?" || isBareScalar(std::string_view(node.tag).substr(1)));
}

} // namespace

YamlNode::Ptr parseSimpleSkeleton(std::string_view text, qint64 firstLine)
{
    using namespace yaml_lines;
    constexpr size_t deepest = 16;
    constexpr size_t mostEntries = 500;
    constexpr size_t longestKey = 200;
    const auto root = std::make_shared<YamlNode>();
    // The maps that are open, each with its indentation.
    std::vector<std::pair<YamlNode*, size_t>> open;
    YamlNode* awaitsEntries = root.get();
    bool hasMarker = false;
    for (qint64 number = firstLine; !text.empty(); ++number) {
        // A block list leaves an empty line for each item.
        const size_t emptyLines = std::min(text.find_first_not_of('\n'), text.size() - 1);
        number += qint64(emptyLines);
        text.remove_prefix(emptyLines);
        const std::string_view line = lineAt(text, 0);
        text.remove_prefix(line.size());
        const size_t depth = indentation(line);
        if (line.substr(depth) == "\n" || (line == "---\n" && open.empty() && !std::exchange(hasMarker, true)))
            continue;
        const auto [key, value] = splitKey(line);
        if (!isBareScalar(key) || key.size() > longestKey || line.find_first_of("\t\r") != std::string_view::npos ||
            (awaitsEntries && !open.empty() && depth <= open.back().second) || open.size() > deepest)
            return nullptr;
        if (awaitsEntries) {
            awaitsEntries->kind = YamlNode::Kind::Map;
            awaitsEntries->line = number;
            open.emplace_back(awaitsEntries, depth);
        }
        while (open.size() > 1 && depth < open.back().second)
            open.pop_back();
        YamlNode& map = *open.back().first;
        QString name = QString::fromLatin1(key.data(), qsizetype(key.size()));
        auto node = std::make_shared<YamlNode>(YamlNode{.line = number});
        if (depth != open.back().second || map.entries.size() > mostEntries || map.find(name) ||
            (!value.empty() && !readSimpleScalar(value, *node)))
            return nullptr;
        awaitsEntries = value.empty() ? node.get() : nullptr;
        map.entries.push_back({std::move(name), number, std::move(node)});
    }
    return awaitsEntries ? nullptr : root;
}

} // namespace hws

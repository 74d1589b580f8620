#include "core/readers/hws/document_context.h"

namespace hws {

void addFacts(const DocumentContext& context, const YamlNode& node, const Fact& pattern, std::vector<Fact>& facts)
{
    const auto descend = [&](const QString& name, const YamlNode& child) {
        Fact inner = pattern;
        inner.name = pattern.name.isEmpty() ? name : pattern.name + u'.' + name;
        addFacts(context, child, inner, facts);
    };
    if (node.isMap()) {
        for (const YamlNode::Entry& entry : node.entries)
            descend(entry.key, *entry.value);
        return;
    }
    const std::optional<ValueList> list = context.lifted.takeList(node);
    if (!list && node.isList()) {
        for (size_t index = 0; index < node.items.size(); ++index)
            descend(QString::number(index), *node.items[index]);
        return;
    }
    facts.push_back(pattern);
    facts.back().value = list ? list->text() : node.text();
}

} // namespace hws

#include "core/readers/yaml_tree.h"

#include "core/model/text.h"

#include <QHash>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace hws {
namespace {

constexpr size_t deepestYamlNesting = 64;
/// A long text counts as several values.
constexpr size_t bytesPerYamlValue = 16;

class TreeBuilder final : public YAML::EventHandler
{
public:
    TreeBuilder(QString file, qint64 firstLine, KeepRepeatedKey keepRepeat)
        : m_file(std::move(file))
        , m_firstLine(firstLine)
        , m_keepRepeat(std::move(keepRepeat))
    {
    }

    std::vector<YamlNode::Ptr> takeDocuments() { return std::move(m_documents); }
    qint64 lineOf(const YAML::Mark& mark) const
    {
        return m_firstLine + std::max(mark.line, 0) +
               std::prev(m_linesLeftOut.upper_bound(std::max(mark.line, 0)))->second;
    }

    /// A lifted block list leaves an empty line for each item, and yaml-cpp is slow over those.
    std::string withoutLongBlanks(std::string_view text)
    {
        const std::string blank(64, '\n');
        std::string shorter;
        qint64 lines = 0;
        for (size_t at = text.find(blank); at != std::string_view::npos; at = text.find(blank)) {
            const std::string_view kept = text.substr(0, at + 2);
            const size_t end = std::min(text.find_first_not_of('\n', at), text.size());
            shorter += kept;
            lines += std::ranges::count(kept, '\n');
            m_linesLeftOut.emplace(lines, m_linesLeftOut.rbegin()->second + qint64(end - kept.size()));
            text.remove_prefix(end);
        }
        return shorter.append(text);
    }
    /// How many values were read; it tells whether the parser is getting anywhere.
    size_t contentCount() const { return m_contentCount; }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override { m_anchors.clear(); }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        add({makeNode(YamlNode::Kind::Null, mark)}, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        auto node = makeNode(YamlNode::Kind::Scalar, mark);
        node->scalar = value;
        node->tag = tag;
        m_aliases.addWritten(value.size() / bytesPerYamlValue);
        add({std::move(node), 1 + value.size() / bytesPerYamlValue}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end())
            throw Error(m_file, lineOf(mark), u"a YAML alias refers to the value that holds it; write it out"_s);
        m_aliases.addAliased(found->second.size, m_file, lineOf(mark));
        checkDepth(mark, found->second.depth);
        add(found->second, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override
    {
        open(YamlNode::Kind::List, mark, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override
    {
        open(YamlNode::Kind::Map, mark, anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    /// `size` and `depth` are what the node comes to with its aliases written out.
    struct Built {
        std::shared_ptr<YamlNode> node;
        size_t size = 1;
        size_t depth = 0;
    };
    struct Open {
        Built built;
        YAML::anchor_t anchor = YAML::NullAnchor;
        bool awaitsValue = false;
        QHash<QString, int> keyCounts;
    };

    std::shared_ptr<YamlNode> makeNode(YamlNode::Kind kind, const YAML::Mark& mark)
    {
        auto node = std::make_shared<YamlNode>();
        node->kind = kind;
        node->line = lineOf(mark);
        m_contentCount += kind == YamlNode::Kind::Null && m_open.empty() ? 0 : 1;
        m_aliases.addWritten(1);
        return node;
    }

    void checkDepth(const YAML::Mark& mark, size_t added) const
    {
        if (m_open.size() + added > deepestYamlNesting)
            throw Error(m_file, lineOf(mark), u"the YAML nests deeper than %1 levels"_s.arg(deepestYamlNesting));
    }

    void open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor)
    {
        checkDepth(mark, 1);
        m_open.push_back({.built = Built{.node = makeNode(kind, mark), .depth = 1}, .anchor = anchor});
    }

    void close()
    {
        const Open finished = std::move(m_open.back());
        m_open.pop_back();
        add(finished.built, finished.anchor);
    }

    void add(const Built& built, YAML::anchor_t anchor)
    {
        if (anchor != YAML::NullAnchor)
            m_anchors[anchor] = built;
        if (m_open.empty()) {
            m_documents.push_back(built.node);
            return;
        }
        Open& parent = m_open.back();
        parent.built.size += built.size;
        parent.built.depth = std::max(parent.built.depth, built.depth + 1);
        if (parent.built.node->isList()) {
            parent.built.node->items.push_back(built.node);
            return;
        }
        if (parent.awaitsValue)
            parent.built.node->entries.back().value = built.node;
        else
            addKey(parent, *built.node);
        parent.awaitsValue = !parent.awaitsValue;
    }

    void addKey(Open& map, const YamlNode& keyNode) const
    {
        const QString key = keyNode.text();
        const int count = ++map.keyCounts[key];
        if (count > 1 && !(m_keepRepeat && m_keepRepeat(key, keyNode.line)))
            throw Error(m_file, keyNode.line, u"the key \"%1\" appears twice; remove one"_s.arg(key));
        map.built.node->entries.push_back({count > 1 ? key + u" #%1"_s.arg(count) : key, keyNode.line, nullptr});
    }

    QString m_file;
    qint64 m_firstLine;
    /// From each line that yaml-cpp sees on.
    std::map<qint64, qint64> m_linesLeftOut{{0, 0}};
    KeepRepeatedKey m_keepRepeat;
    std::vector<YamlNode::Ptr> m_documents;
    std::vector<Open> m_open;
    std::map<YAML::anchor_t, Built> m_anchors;
    size_t m_contentCount = 0;
    AliasBudget m_aliases;
};

} // namespace

void AliasBudget::addAliased(size_t values, const QString& file, qint64 line)
{
    constexpr size_t mostGrowth = 100;
    constexpr size_t allowance = 100'000;
    constexpr size_t mostAdded = 20'000'000;
    m_aliased += values;
    if (m_aliased > std::min(allowance + mostGrowth * m_written, mostAdded))
        throw Error(file, line,
                    u"YAML aliases expand the file more than %1 times, or by %2 values; write the values out"_s.arg(
                        QString::number(mostGrowth), fixedNumber(mostAdded, 0)));
}

const YamlNode* YamlNode::find(QStringView key) const
{
    const auto found = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key == key; });
    return found == entries.end() ? nullptr : found->value.get();
}

std::vector<YamlNode::Ptr> parseYaml(std::string_view text, const QString& file, qint64 firstLine,
                                     const KeepRepeatedKey& keepRepeat)
{
    TreeBuilder builder(file, firstLine, keepRepeat);
    try {
        std::istringstream stream(builder.withoutLongBlanks(text));
        YAML::Parser parser(stream);
        // On a stray "," or "?" between documents, yaml-cpp 0.7 yields empty documents for ever.
        size_t emptyDocuments = 0;
        for (size_t content = 0; parser.HandleNextDocument(builder); content = builder.contentCount()) {
            if (content == builder.contentCount() && ++emptyDocuments > text.size() / 3 + 1)
                throw Error(file, builder.takeDocuments().back()->line, u"broken YAML: a stray character"_s);
        }
    } catch (const YAML::Exception& exception) {
        // An editor does not show these two, and yaml-cpp's message does not name them.
        for (const auto& [fault, cause] : {std::pair("\n\t", u"a tab indents this line, where YAML takes spaces"_s),
                                           std::pair(":\xC2\xA0", u"a no-break space follows the colon"_s)}) {
            const size_t at = text.find(fault);
            const qint64 line =
                firstLine + (at == std::string_view::npos ? 0 : std::ranges::count(text.substr(0, at + 1), '\n'));
            if (at != std::string_view::npos && line <= builder.lineOf(exception.mark))
                throw Error(file, line, u"broken YAML: "_s + cause);
        }
        throw Error(file, builder.lineOf(exception.mark), u"broken YAML: "_s + QString::fromStdString(exception.msg));
    }
    std::vector<YamlNode::Ptr> documents = builder.takeDocuments();
    std::erase_if(documents, [](const YamlNode::Ptr& document) { return document->isNull(); });
    return documents;
}

} // namespace hws

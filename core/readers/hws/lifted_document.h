#pragma once

#include "core/readers/hws/long_lists.h"

namespace hws {

/// A document with its long lists lifted out, which leaves a small skeleton for yaml-cpp. The pass lifts only what it
/// is certain of, and keeps every line in its place. It is also where hws's invalid YAML is met: unescaped event names,
/// PLSSVM's devices of one name, and a cut line.
class LiftedDocument
{
public:
    /// In the skeleton, it stands between the name of a device and a number that tells it from its twins.
    static constexpr char twinMark = '@';

    /// `document` must outlive it.
    explicit LiftedDocument(const DocumentText& document);

    const std::string& skeleton() const { return m_skeleton; }
    /// The lines that were dropped because they are cut short.
    const std::vector<qint64>& cutLines() const { return m_cutLines; }

    // These take a node of the parsed skeleton, whether it was lifted or not.

    bool isList(const YamlNode& node) const;
    /// Returns nothing for anything but a list of scalars. Throws Error where aliases repeat lists too often.
    std::optional<ValueList> takeList(const YamlNode& node);
    QStringList eventNames(const YamlNode& node, size_t count) const;

private:
    struct LiteralNames {
        std::string_view list;
        size_t keyIndentation = 0;
    };

    // Each takes the position of a line, and returns how much of the text it has dealt with, or 0.
    size_t dropCodeFence(size_t position);
    size_t splitTwins(size_t position);
    size_t liftNames(size_t position);
    size_t liftList(size_t position);
    size_t liftBlockList(size_t position);
    size_t dropUnclosedList(size_t position);
    size_t dropCutLastLine(size_t position);

    size_t replace(size_t position, size_t length, std::string_view replacement);

    std::string_view m_text;
    qint64 m_line = 0;
    std::string m_skeleton;
    std::vector<qint64> m_cutLines;
    /// Under a YAML anchor, several nodes may stand for one list.
    bool m_mayHaveAliases = false;
    AliasBudget m_aliases;
    /// The last line of the latest list that spans lines, so that it is searched for once.
    size_t m_wrappedListEnd = 0;
    std::vector<ValueList> m_lists;
    std::vector<LiteralNames> m_names;
    /// The indented name of the twins whose list is open.
    std::string_view m_twins;
};

} // namespace hws

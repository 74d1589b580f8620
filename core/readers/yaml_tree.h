#pragma once

#include "core/model/error.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hws {

/// A YAML value that knows its line. Unlike yaml-cpp's own nodes it keeps repeated keys visible, and is built within
/// limits on nesting and on the expansion of aliases.
struct YamlNode {
    enum class Kind { Null, Scalar, List, Map };
    using Ptr = std::shared_ptr<const YamlNode>;
    struct Entry {
        QString key;
        qint64 line = 0;
        Ptr value;
    };

    Kind kind = Kind::Null;
    qint64 line = 0;
    std::string scalar;
    std::string tag;
    std::vector<Ptr> items;
    std::vector<Entry> entries;

    bool isNull() const { return kind == Kind::Null; }
    bool isScalar() const { return kind == Kind::Scalar; }
    bool isList() const { return kind == Kind::List; }
    bool isMap() const { return kind == Kind::Map; }
    /// Empty unless this is a scalar.
    QString text() const { return QString::fromStdString(scalar); }
    /// Null unless this is a map with that key.
    const YamlNode* find(QStringView key) const;
};

/// Limits how far aliases may multiply the values of a document.
class AliasBudget
{
public:
    void addWritten(size_t values) { m_written += values; }
    /// Throws Error past the limit.
    void addAliased(size_t values, const QString& file, qint64 line);

private:
    size_t m_written = 0;
    size_t m_aliased = 0;
};

/// Says whether a key that repeats may stay, under the name "key #2".
using KeepRepeatedKey = std::function<bool(const QString& key, qint64 line)>;

/// The documents of `text` that are not empty. It begins at `firstLine` of `file`. Throws an Error with the line of
/// broken YAML, of a repeated key that is not kept, or of a passed limit.
std::vector<YamlNode::Ptr> parseYaml(std::string_view text, const QString& file, qint64 firstLine = 1,
                                     const KeepRepeatedKey& keepRepeat = {});

} // namespace hws

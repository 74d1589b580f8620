#pragma once

#include "core/model/column.h"
#include "core/readers/input.h"

namespace hws {

/// A ValueList in a fraction of the memory.
struct PackedList {
    Column values;
    std::vector<std::string> words;
};

struct DocumentText {
    QByteArray text;
    qint64 firstLine = 1;
    /// The next run's "---" landed on its last line, so that line was cut.
    bool wasOverrun = false;
    /// It is what a program printed, at too great a length to try as YAML.
    bool isProgramOutput = false;
    /// The lists that were lifted while reading, so that a huge document is never whole in memory.
    std::vector<PackedList> packedLists;

    std::string_view view() const { return {text.constData(), static_cast<size_t>(text.size())}; }
};

/// Hands out an hws file one document at a time. It also splits where YAML would not: between joined samplers, and at
/// a "---" that a rerun appended to a cut line.
class DocumentSplitter
{
public:
    explicit DocumentSplitter(Input& input);

    /// Returns false at the end. It reuses the document's memory.
    bool next(DocumentText& document);

private:
    bool readBlock(QByteArray& text);

    Input& m_input;
    /// What was read past the end of the last document.
    QByteArray m_carry;
    qint64 m_line = 1;
};

} // namespace hws

#pragma once

#include "core/readers/hws/boundary_finder.h"
#include "core/readers/input.h"

namespace hws {

/// Whole lines of one document. So few fit into a core's own cache, and the cores share even a single document.
struct DocumentPiece {
    QByteArray text;
    /// The lines that are long enough to hold samples.
    std::vector<std::string_view> longLines;
    /// How many of those the document had before.
    size_t earlierLongLines = 0;
    qint64 firstLine = 1;
    bool isLast = false;
    /// The next run's "---" landed on its last line, so that line was cut.
    bool wasOverrun = false;
    /// The document is what a program printed, at too great a length to try as YAML.
    bool isProgramOutput = false;

    std::string_view view() const { return {text.constData(), static_cast<size_t>(text.size())}; }
};

/// Hands out an hws file piece by piece. It also ends a document where YAML would not: between joined samplers, and at
/// a "---" that a rerun appended to a cut line.
class DocumentSplitter
{
public:
    explicit DocumentSplitter(Input& input);

    /// Returns false at the end. It reuses the piece's memory.
    bool next(DocumentPiece& piece);

private:
    /// Returns where the line from `start` ends.
    size_t readLine(QByteArray& text, size_t start);

    Input& m_input;
    /// What was read past the end of the last piece.
    QByteArray m_carry;
    qint64 m_line = 1;
    BoundaryFinder m_finder;
    size_t m_longLineCount = 0;
    bool m_isWithinDocument = false;
};

} // namespace hws

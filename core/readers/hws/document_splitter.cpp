#include "core/readers/hws/document_splitter.h"

namespace hws {

DocumentSplitter::DocumentSplitter(Input& input)
    : m_input(input)
{
}

bool DocumentSplitter::next(DocumentPiece& piece)
{
    constexpr size_t usualSize = size_t{256} * 1024;
    constexpr size_t shortestLongLine = 4096;
    if (!m_isWithinDocument) {
        m_finder = {};
        m_longLineCount = 0;
    }
    piece.text.resize(0);
    piece.text.append(m_carry.constData(), m_carry.size());
    piece.firstLine = m_line;
    piece.isLast = piece.wasOverrun = false;

    std::vector<std::pair<size_t, size_t>> longLines;
    size_t start = 0;
    while (start < usualSize || m_finder.overrunAt()) {
        piece.isProgramOutput = m_finder.isProgramOutput();
        const size_t end = readLine(piece.text, start);
        piece.isLast = end == start || m_finder.startsNextDocument(piece.view().substr(start, end - start), start);
        if (piece.isLast) {
            piece.wasOverrun = end > start && m_finder.overrunAt();
            break;
        }
        if (end - start >= shortestLongLine && !m_finder.overrunAt())
            longLines.emplace_back(start, end - start);
        start = end;
        ++m_line;
    }
    m_carry.resize(0);
    m_carry.append(QByteArrayView(piece.text).sliced(qsizetype(start)));
    piece.text.resize(qsizetype(piece.wasOverrun ? m_finder.overrunAt().value_or(start) : start));

    piece.earlierLongLines = std::exchange(m_longLineCount, m_longLineCount + longLines.size());
    piece.longLines.clear();
    for (const auto& [position, length] : longLines)
        piece.longLines.push_back(piece.view().substr(position, length));
    return std::exchange(m_isWithinDocument, !piece.isLast) || start > 0;
}

size_t DocumentSplitter::readLine(QByteArray& text, size_t start)
{
    constexpr qsizetype blockSize = qsizetype{64} * 1024;
    for (auto searched = qsizetype(start);;) {
        if (const qsizetype lineBreak = text.indexOf('\n', searched); lineBreak >= 0)
            return size_t(lineBreak) + 1;
        searched = text.size();
        text.resize(searched + blockSize);
        text.resize(searched + qsizetype(m_input.read(text.data() + searched, blockSize)));
        if (text.size() == searched)
            return size_t(searched);
    }
}

} // namespace hws

#include "core/readers/line_pieces.h"

#include <utility>

namespace hws {

LinePieces::LinePieces(ByteSource read, size_t sizeHint)
    : m_read(std::move(read))
    , m_blockSize(sizeHint > 0 ? std::min(sizeHint, pieceSize) : pieceSize)
{
}

bool LinePieces::next(std::string& piece)
{
    size_t filled = m_carry.size();
    piece.replace(0, filled, std::exchange(m_carry, {}));
    for (size_t count = 1; count > 0 && filled < longestLine;) {
        piece.resize(filled + m_blockSize);
        count = m_read(piece.data() + filled, m_blockSize);
        const size_t lineBreak = std::string_view(piece).substr(filled, count).rfind('\n');
        if (lineBreak != std::string_view::npos) {
            m_carry = piece.substr(filled + lineBreak + 1, count - lineBreak - 1);
            filled += lineBreak + 1;
            break;
        }
        filled += count;
    }
    piece.resize(filled);
    return filled > 0;
}

} // namespace hws

#pragma once

#include <functional>
#include <string>

namespace hws {

/// Returns 0 at the end.
using ByteSource = std::function<size_t(char* buffer, size_t capacity)>;

/// Cuts a stream into pieces of whole lines, which any core can parse.
class LinePieces
{
public:
    /// Small enough to stay in a core's own cache from the read to the last row.
    static constexpr size_t pieceSize = size_t{256} << 10U;
    static constexpr size_t longestLine = size_t{1} << 20U;

    /// `sizeHint` is 0 where the length is unknown.
    LinePieces(ByteSource read, size_t sizeHint);

    /// Only the last piece may end without a line break. Returns false at the end.
    bool next(std::string& piece);

    static bool startsWithOverlongLine(const std::string& piece)
    {
        return piece.size() >= longestLine && piece.find('\n') >= longestLine;
    }

private:
    ByteSource m_read;
    size_t m_blockSize;
    /// The unfinished line that the last piece left.
    std::string m_carry;
};

} // namespace hws

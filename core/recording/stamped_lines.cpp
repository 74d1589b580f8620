#include "core/recording/stamped_lines.h"

#include <utility>

namespace hws {

std::vector<StampedLine> LineSplitter::add(QByteArrayView bytes, qint64 now)
{
    constexpr qsizetype longestLine = 16'384;
    std::vector<StampedLine> lines;
    // A program may write an archive or an image to its output.
    if (bytes.contains('\0'))
        return lines;
    for (const char byte : bytes) {
        if (byte == '\n') {
            m_escape = Escape::None;
            endLine(lines, m_hasMovedUp);
        } else if (byte == '\r' || byte == '\b') {
            m_isAtStart = true;
        } else if (!isPartOfEscape(byte) && (uchar(byte) >= ' ' || byte == '\t')) {
            if (m_isAtStart && !m_line.text.isEmpty())
                endLine(lines, true);
            m_isAtStart = false;
            if (m_line.text.isEmpty())
                m_line.time = now;
            if (m_line.text.size() < longestLine)
                m_line.text += byte;
        }
    }
    return lines;
}

bool LineSplitter::isPartOfEscape(char byte)
{
    const Escape before = m_escape;
    if (byte == '\x1b') {
        m_escape = Escape::Begun;
    } else if (before == Escape::Begun && byte == ']') {
        m_escape = Escape::Title;
    } else if (before == Escape::Begun && (byte == '[' || byte == '(')) {
        m_escape = Escape::Parameters;
    } else if (before == Escape::Parameters && byte >= '@') {
        // Bars that stand above each other end their lines, and then go up again.
        m_hasMovedUp |= byte == 'A' || byte == 'F';
        m_isAtStart |= byte == 'G';
        m_escape = Escape::None;
    } else if (before == Escape::Begun || byte == '\a') {
        m_escape = Escape::None;
    }
    return before != Escape::None || m_escape != Escape::None;
}

void LineSplitter::endLine(std::vector<StampedLine>& lines, bool isRedrawn)
{
    constexpr qint64 betweenRedraws = 5'000'000'000;
    StampedLine line = std::exchange(m_line, {});
    m_hasMovedUp = false;
    if (line.text.trimmed().isEmpty() || (isRedrawn && line.time - m_lastRedraw < betweenRedraws))
        return;
    if (isRedrawn)
        m_lastRedraw = line.time;
    lines.push_back(std::move(line));
}

} // namespace hws

#pragma once

#include <QByteArray>

#include <vector>

namespace hws {

struct StampedLine {
    /// When its first byte came, in nanoseconds since 1970.
    qint64 time = 0;
    QByteArray text;
};

/// Makes lines of plain text from what a program writes to one stream. Of a progress bar it keeps a state every few
/// seconds, and the last.
class LineSplitter
{
public:
    std::vector<StampedLine> add(QByteArrayView bytes, qint64 now);

private:
    enum class Escape { None, Begun, Parameters, Title };

    bool isPartOfEscape(char byte);
    void endLine(std::vector<StampedLine>& lines, bool isRedrawn);

    StampedLine m_line;
    Escape m_escape = Escape::None;
    /// The next text will be written over the line.
    bool m_isAtStart = false;
    bool m_hasMovedUp = false;
    qint64 m_lastRedraw = 0;
};

} // namespace hws

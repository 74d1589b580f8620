#pragma once

#include "core/model/text.h"

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

namespace hws {

/// The lines of a program's log, without their stamps. Lines that differ only in their numbers share one shape, which
/// is stored once, so a long log takes less memory than its file.
class LogText
{
public:
    /// In a shape, it stands for a number. Among a line's numbers, it follows each.
    static constexpr char numberMark = '\x01';

    LogText() = default;
    ~LogText() = default;
    Q_DISABLE_COPY_MOVE(LogText)

    /// Throws Error past the limit on its size.
    void append(std::string_view shape, std::string_view numbers);

    size_t size() const { return m_lines.size(); }
    size_t shapeCount() const { return m_shapes.size(); }
    quint32 shapeOf(size_t line) const { return m_lines[line].shape; }
    std::string_view shape(quint32 index) const { return m_shapes[index]; }
    /// As they were written.
    std::string_view numbersOf(size_t line) const;

    QString text(size_t line) const;
    /// Without what the logger has put before it, such as its name and the level.
    QString message(size_t line) const;

private:
    struct Line {
        quint32 shape = 0;
        /// Counts through the blocks as if each were full.
        quint32 numbers = 0;
    };

    std::deque<Line> m_lines;
    std::deque<std::string> m_shapes;
    std::unordered_map<std::string_view, quint32> m_indexOfShape;
    std::vector<std::string> m_blocks;
};

/// Where the program's own words begin in a line.
qsizetype messageStart(const QString& line);

} // namespace hws

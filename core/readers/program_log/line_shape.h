#pragma once

#include "core/model/column.h"
#include "core/model/text.h"

#include <array>
#include <string_view>

namespace hws {

/// Takes a line apart as LogText stores it. Each run of blanks becomes one, so that padded numbers keep their shape.
class LineShape
{
public:
    /// The rest of a longer line is left out.
    static constexpr size_t longestLine = 2000;

    void read(std::string_view first, std::string_view second = {});
    std::string_view shape() const { return {m_shape.data(), m_shapeSize}; }
    std::string_view numbers() const { return {m_numbers.data(), m_numbersSize}; }

private:
    void add(std::string_view text);

    std::array<char, longestLine + 1> m_shape{};
    std::array<char, 2 * longestLine + 2> m_numbers{};
    size_t m_shapeSize = 0;
    size_t m_numbersSize = 0;
};

/// Of a line's numbers; NaN for one that is a name, such as "gpu0".
void readNumbers(std::string_view numbers, Values& values);

/// What the shape calls each of its numbers, as ProgramLog::Figure spells it. It is empty for a number without a name,
/// and null for one that is the logger's, such as a line in the source.
QStringList numberNames(std::string_view shape);

} // namespace hws

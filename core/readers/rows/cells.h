#pragma once

#include <QString>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hws {

using Cells = std::vector<std::string_view>;

/// As a separator, it stands for any run of blanks.
constexpr char blankSeparator = ' ';

/// The most frequent of comma, semicolon, tab and bar outside quotes; 0 where the line has none.
char separatorOf(std::string_view line);

/// Each cell is without its quotes and the blanks around it.
void splitCells(std::string_view line, char separator, Cells& cells);

/// With the doubled quotes of CSV undone.
QString cellText(std::string_view cell);

/// How tools say that they have no value: "N/A", "-", "[Not Supported]".
bool isMissingMark(std::string_view cell);

struct NumberCell {
    double value = 0;
    /// All that follows the digits, as written: " W".
    std::string_view suffix;
    /// The point or comma that cannot be anything but a decimal mark, or 0.
    char decimalMark = 0;
    /// As in "1,234", where the mark may group thousands.
    bool readsTwoWays = false;
    size_t decimals = 0;
};

/// A number with perhaps grouped thousands and a unit. `decimalMark` settles what reads two ways.
std::optional<NumberCell> parseNumberCell(std::string_view cell, char decimalMark);

} // namespace hws

#include "core/readers/hws/long_lists.h"

#include "core/readers/hws/lines.h"

namespace hws {

bool isKeyOfLongList(std::string_view key)
{
    // The last are the clocks that a GPU offers. Lifting them spares its document the way through yaml-cpp.
    return key == "values" || key == "time_points" || key == "timestamps_us" ||
           key.starts_with("memory_clock_frequency_");
}

std::optional<ValueList> longListOfLine(std::string_view line)
{
    const auto [key, value] = yaml_lines::splitKey(line);
    if (!value.starts_with('[') || !isKeyOfLongList(key))
        return std::nullopt;
    const size_t bracket = value.ends_with(']') ? value.size() - 1 : value.find(']');
    if (bracket == std::string_view::npos || !yaml_lines::isBlankOrComment(value.substr(bracket + 1)))
        return std::nullopt;
    return parseFlowList(value.substr(1, bracket - 1));
}

std::string placeholder(std::string_view line, std::string_view key, std::string_view tag, size_t index)
{
    std::string text(line.substr(0, yaml_lines::indentation(line)));
    return text.append(key).append(": ").append(tag).append(" ").append(std::to_string(index));
}

void DocumentText::append(DocumentText next)
{
    text += next.text;
    std::ranges::move(next.lists, std::back_inserter(lists));
    wasOverrun = next.wasOverrun;
    isProgramOutput = next.isProgramOutput;
}

DocumentText liftLongLines(const DocumentPiece& piece)
{
    DocumentText lifted{
        .firstLine = piece.firstLine, .wasOverrun = piece.wasOverrun, .isProgramOutput = piece.isProgramOutput};
    const std::string_view text = piece.view();
    const char* copied = text.data();
    for (const std::string_view line : piece.longLines) {
        std::optional<ValueList> list = line.ends_with('\n') ? longListOfLine(line) : std::nullopt;
        if (list) {
            const size_t index = piece.earlierLongLines + lifted.lists.size();
            lifted.text.append(copied, size_t(line.data() - copied));
            lifted.text += placeholder(line, yaml_lines::splitKey(line).key, listTag, index) + '\n';
            copied = line.data() + line.size();
        }
        lifted.lists.push_back(std::move(list).value_or(ValueList()));
    }
    lifted.text.append(copied, text.data() + text.size());
    return lifted;
}

} // namespace hws

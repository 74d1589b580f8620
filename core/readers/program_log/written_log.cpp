#include "core/readers/program_log/written_log.h"

#include "core/readers/program_log/line_shape.h"

namespace hws {

quint32 WrittenLog::addLine(double micros, StampLayout layout, std::string_view shape, std::string_view numbers)
{
    auto clock = clocks.rbegin();
    while (clock != clocks.rend() && clock->file == fileCount && clock->layout != layout)
        ++clock;
    const bool isNew = clock == clocks.rend() || clock->file != fileCount;
    Clock& own = isNew ? clocks.emplace_back(Clock{fileCount, layout}) : *clock;
    const auto line = quint32(text->size());
    text->append(shape, numbers);
    own.micros.push_back(micros);
    own.lines.push_back(line);
    return line;
}

quint32 WrittenLog::addLine(double micros, StampLayout layout, const QString& line)
{
    LineShape parts;
    parts.read(line.toStdString());
    return addLine(micros, layout, parts.shape(), parts.numbers());
}

} // namespace hws

#include "core/model/log_text.h"

#include "core/model/error.h"

#include <QRegularExpression>

namespace hws {
namespace {

constexpr size_t numberBlockSize = size_t{1} << 20U;

} // namespace

void LogText::append(std::string_view shape, std::string_view numbers)
{
    constexpr size_t mostLines = 20'000'000;
    constexpr size_t mostBlocks = 4096;
    if (m_blocks.empty() || m_blocks.back().size() + numbers.size() >= numberBlockSize)
        m_blocks.emplace_back().reserve(numberBlockSize);
    if (m_lines.size() == mostLines || m_blocks.size() == mostBlocks)
        throw Error(u"it has over %1 stamped lines, or 4 GiB of numbers; keep the part that is of this job"_s.arg(
            fixedNumber(mostLines, 0)));
    quint32 index = m_lines.empty() ? 0 : m_lines.back().shape;
    if (m_lines.empty() || m_shapes[index] != shape) {
        auto known = m_indexOfShape.find(shape);
        if (known == m_indexOfShape.end()) {
            const auto added = quint32(m_shapes.size());
            known = m_indexOfShape.emplace(m_shapes.emplace_back(shape), added).first;
        }
        index = known->second;
    }
    m_lines.push_back({index, quint32((m_blocks.size() - 1) * numberBlockSize + m_blocks.back().size())});
    m_blocks.back().append(numbers).push_back('\0');
}

std::string_view LogText::numbersOf(size_t line) const
{
    const quint32 place = m_lines[line].numbers;
    return m_blocks[place / numberBlockSize].c_str() + place % numberBlockSize;
}

QString LogText::text(size_t line) const
{
    std::string whole;
    std::string_view numbers = numbersOf(line);
    for (const char character : shape(shapeOf(line))) {
        if (character != numberMark) {
            whole += character;
            continue;
        }
        const size_t length = numbers.find(numberMark);
        whole += numbers.substr(0, length);
        numbers.remove_prefix(length + 1);
    }
    return QString::fromStdString(whole);
}

QString LogText::message(size_t line) const
{
    const QString whole = text(line);
    const qsizetype start = messageStart(whole);
    return start < whole.size() ? whole.sliced(start) : whole;
}

qsizetype messageStart(const QString& line)
{
    static const QRegularExpression prefix = [] {
        const QString level =
            uR"(.{0,80}?\b(DEBUG|INFO|NOTICE|WARNING|WARN|ERROR|CRITICAL|FATAL)\b(\|[^\] ]*)?\]?(:[\w.]+:)?)"_s;
        const QString letterOfLevel = uR"(\S{0,12}?\b[IWEF]( \d+)?(?= \S+:\d+\]))"_s;
        const QString rank = uR"(\[([Rr]ank|default) ?\d+\]|\d+:(?!\d))"_s;
        const QString placeInSource = uR"(\[?[\w./]+\.(py|cpp|cc):\d+\]?|[\w.]+:[\w<>]+:\d+(?= - ))"_s;
        const QString separator = uR"([-|:>]++(?!\d))"_s;
        return QRegularExpression(
            uR"(^(%1|%2)?(\s*+(%3|%4|%5))*+\s*)"_s.arg(level, letterOfLevel, rank, placeInSource, separator));
    }();
    return prefix.match(line).capturedLength();
}

} // namespace hws

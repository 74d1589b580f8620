#include "core/readers/rows/words.h"

#include "core/readers/rows/cells.h"

namespace hws {

double Words::codeOf(std::string_view word)
{
    constexpr size_t mostWords = 1'000'000;
    const std::scoped_lock lock(m_mutex);
    std::string key(word);
    if (m_codes.size() >= mostWords && !m_codes.contains(key))
        key = "…";
    const auto [entry, isNew] = m_codes.try_emplace(key);
    if (isNew) {
        entry->second =
            std::bit_cast<double>(wordBits | (isMissingMark(key) ? missingBit : 0) | std::uint64_t(m_texts.size()));
        m_texts.append(cellText(key));
    }
    return entry->second;
}

QString Words::text(double code) const
{
    if (isWord(code))
        return m_texts[qsizetype(bitsOf(code) & (missingBit - 1))];
    return code != code ? QString() : exactNumber(code);
}

} // namespace hws

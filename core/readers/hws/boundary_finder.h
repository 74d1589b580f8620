#pragma once

#include <optional>
#include <string_view>

namespace hws {

/// Follows the lines of one document, and says which line no longer belongs to it.
class BoundaryFinder
{
public:
    bool startsNextDocument(std::string_view line, size_t position);

    /// Where the "---" begins that was appended to the document's last line.
    std::optional<size_t> overrunAt() const { return m_overrunAt; }

    bool isProgramOutput() const { return m_foreignLines > 1000; }

private:
    bool m_hasContent = false;
    bool m_mayBeRecording = false;
    size_t m_foreignLines = 0;
    bool m_hasKey = false;
    bool m_hasDevice = false;
    std::optional<size_t> m_overrunAt;
};

} // namespace hws

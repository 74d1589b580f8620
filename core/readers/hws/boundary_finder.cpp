#include "core/readers/hws/boundary_finder.h"

#include "core/readers/hws/lines.h"

#include <array>
#include <utility>

namespace hws {
namespace {

constexpr std::string_view documentMarker = "---";

bool hintsAtRecording(std::string_view line)
{
    constexpr auto keys = std::to_array<std::string_view>({"device_identification", "device_correlation_hints",
                                                           "meta_data", "hardware_sampler", "time_points", "values"});
    const size_t start = std::min(line.find_first_not_of(" {\"'"), line.size());
    const std::string_view key = line.substr(start, line.find_first_of(":\"'", start) - start);
    return std::ranges::find(keys, key) != keys.end() || (key == "rank" && start == 0);
}

bool endsInComment(std::string_view line)
{
    const size_t hash = line.find(" #");
    return hash != std::string_view::npos && std::ranges::count(line.substr(0, hash), '"') % 2 == 0;
}

} // namespace

bool BoundaryFinder::startsNextDocument(std::string_view line, size_t position)
{
    using namespace yaml_lines;
    // The items of a block list are millions of lines.
    if (m_hasContent && line.size() > 2 && line.front() == ' ' && line.back() == '\n' && line[line.size() - 2] >= '0' &&
        line[line.size() - 2] <= '9' && !m_overrunAt)
        return false;
    if (isBlankOrComment(line) || line.starts_with('%'))
        return false;
    if (line.starts_with(documentMarker) && trimmed(line.substr(documentMarker.size(), 1)).empty()) {
        m_overrunAt.reset();
        m_mayBeRecording = true;
        return std::exchange(m_hasContent, !isBlankOrComment(line.substr(documentMarker.size())));
    }
    const std::string_view key = indentation(line) == 0 ? splitKey(line).key : std::string_view();
    m_mayBeRecording = m_mayBeRecording || hintsAtRecording(line);
    if (isProgramOutput() && m_mayBeRecording)
        return true;
    m_foreignLines += m_mayBeRecording ? 0 : 1;
    const bool namesDevice = key == "device_identification";
    if (m_overrunAt && (namesDevice || key == "rank" || key == "meta_data"))
        return true;
    m_overrunAt.reset();
    // Text without a key above the first sampler is a title, or the job's own output.
    if (namesDevice && (m_hasDevice || (m_hasContent && !m_hasKey)))
        return true;

    m_hasContent = true;
    m_hasDevice |= namesDevice;
    m_hasKey |= !key.empty() || line.starts_with('{') || line.starts_with('"');
    const std::string_view content = trimmed(line);
    if (content.ends_with(documentMarker) && !endsInComment(content))
        m_overrunAt = position + static_cast<size_t>(content.end() - line.begin()) - documentMarker.size();
    return false;
}

} // namespace hws

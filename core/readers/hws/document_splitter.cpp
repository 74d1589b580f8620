#include "core/readers/hws/document_splitter.h"

#include "core/readers/hws/lines.h"
#include "core/readers/hws/long_lists.h"
#include <array>

namespace hws {
namespace {

constexpr std::string_view documentMarker = "---";

/// Follows the lines of one document, and says which line no longer belongs to it.
class BoundaryFinder
{
public:
    bool startsNextDocument(std::string_view line, size_t position)
    {
        using namespace yaml_lines;
        // The items of a block list are millions of lines.
        if (m_hasContent && line.size() > 2 && line.front() == ' ' && line.back() == '\n' &&
            line[line.size() - 2] >= '0' && line[line.size() - 2] <= '9' && !m_overrunAt)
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

    /// Where the "---" begins that was appended to the document's last line.
    std::optional<size_t> overrunAt() const { return m_overrunAt; }

    bool isProgramOutput() const { return m_foreignLines > 1000; }

private:
    static bool hintsAtRecording(std::string_view line)
    {
        constexpr auto keys =
            std::to_array<std::string_view>({"device_identification", "device_correlation_hints", "meta_data",
                                             "hardware_sampler", "time_points", "values"});
        const size_t start = std::min(line.find_first_not_of(" {\"'"), line.size());
        const std::string_view key = line.substr(start, line.find_first_of(":\"'", start) - start);
        return std::ranges::find(keys, key) != keys.end() || (key == "rank" && start == 0);
    }

    static bool endsInComment(std::string_view line)
    {
        const size_t hash = line.find(" #");
        return hash != std::string_view::npos && std::ranges::count(line.substr(0, hash), '"') % 2 == 0;
    }

    bool m_hasContent = false;
    bool m_mayBeRecording = false;
    size_t m_foreignLines = 0;
    bool m_hasKey = false;
    bool m_hasDevice = false;
    std::optional<size_t> m_overrunAt;
};

/// Returns where the line ends afterwards. Only one worker reads at a time, so small documents keep their lists.
size_t packListOfLine(DocumentText& document, size_t start, size_t end)
{
    constexpr size_t shortestLine = 32'000;
    constexpr size_t smallestDocument = 4'000'000;
    if (end - start < shortestLine || (end < smallestDocument && document.packedLists.empty()))
        return end;
    const std::string_view line = document.view().substr(start, end - start);
    std::optional<ValueList> list = line.ends_with('\n') ? longListOfLine(line) : std::nullopt;
    if (!list)
        return end;
    const std::string rest =
        placeholder(line, yaml_lines::splitKey(line).key, listTag, document.packedLists.size()) + '\n';
    document.packedLists.push_back({std::move(list->values), std::move(list->words)});
    document.text.replace(qsizetype(start), std::ssize(line), QByteArrayView(rest));
    return start + rest.size();
}

} // namespace

DocumentSplitter::DocumentSplitter(Input& input)
    : m_input(input)
{
}

bool DocumentSplitter::next(DocumentText& document)
{
    document.text.resize(0);
    document.text.append(m_carry.constData(), m_carry.size());
    m_carry.resize(0);
    document.firstLine = m_line;
    document.wasOverrun = false;
    document.isProgramOutput = false;
    document.packedLists.clear();

    BoundaryFinder finder;
    size_t lineStart = 0;
    size_t searched = 0;
    for (;;) {
        const size_t lineBreak = document.view().find('\n', searched);
        searched = lineBreak == std::string_view::npos ? document.view().size() : lineBreak + 1;
        if (lineBreak == std::string_view::npos && readBlock(document.text))
            continue;
        const std::string_view text = document.view();
        if (lineStart == text.size())
            return !text.empty();
        if (finder.startsNextDocument(text.substr(lineStart, searched - lineStart), lineStart)) {
            m_carry.append(text.data() + lineStart, static_cast<qsizetype>(text.size() - lineStart));
            document.wasOverrun = finder.overrunAt().has_value();
            document.text.resize(static_cast<qsizetype>(finder.overrunAt().value_or(lineStart)));
            return true;
        }
        lineStart = searched = packListOfLine(document, lineStart, searched);
        document.isProgramOutput = finder.isProgramOutput();
        ++m_line;
    }
}

bool DocumentSplitter::readBlock(QByteArray& text)
{
    constexpr qsizetype blockSize = qsizetype{64} * 1024;
    const qsizetype filled = text.size();
    text.resize(filled + blockSize);
    const size_t count = m_input.read(text.data() + filled, blockSize);
    text.resize(filled + static_cast<qsizetype>(count));
    return count > 0;
}

} // namespace hws

#include "core/readers/darshan/dxt_text.h"

#include "core/readers/darshan/darshan_reader.h"
#include "core/readers/darshan/dxt_log.h"
#include "core/readers/text_scan.h"

#include <cstring>

namespace hws {
namespace {

constexpr std::string_view firstDxtLine = "# darshan log version:";
constexpr size_t longestDxtLine = size_t{1} << 20U;

class DxtLines
{
public:
    DxtLines(QString path, qint64 sizeHint)
        : m_path(std::move(path))
        , m_sizeHint(sizeHint)
    {
    }

    qint64 lineCount() const { return m_line; }

    void add(std::string_view line)
    {
        ++m_line;
        const std::string_view content = scan::lineContent(line);
        if (content.starts_with(firstDxtLine)) {
            finishLog();
            m_log.emplace(m_path, std::exchange(m_sizeHint, 0));
        }
        if (m_log && !content.empty())
            m_log->addLine(content, m_line, line.ends_with('\n'));
    }

    std::vector<Run> finish()
    {
        finishLog();
        if (m_runs.empty())
            throw Error(m_path, 0, u"gives no Darshan header; convert the log with darshan-dxt-parser"_s);
        return std::move(m_runs);
    }

private:
    void finishLog()
    {
        if (m_log)
            m_runs.push_back(m_log->finish());
    }

    QString m_path;
    qint64 m_sizeHint;
    qint64 m_line = 0;
    std::optional<DxtLog> m_log;
    std::vector<Run> m_runs;
};

} // namespace

std::vector<Run> parseDxtText(const QString& path, const ByteSource& read, qint64 sizeHint)
{
    DxtLines lines(path, sizeHint);
    std::vector<char> buffer(sizeHint > 0 ? std::min(size_t(sizeHint) + 1, longestDxtLine) : longestDxtLine);
    size_t kept = 0;
    while (const size_t count = read(buffer.data() + kept, buffer.size() - kept)) {
        const std::string_view filled(buffer.data(), kept + count);
        const size_t wholeLines = filled.rfind('\n') + 1;
        for (std::string_view rest = filled.substr(0, wholeLines); !rest.empty();)
            lines.add(scan::takeLine(rest));
        kept = filled.size() - wholeLines;
        if (kept == longestDxtLine)
            throw Error(path, lines.lineCount() + 1, u"the line is longer than 1 MiB; convert the log again"_s);
        std::memmove(buffer.data(), buffer.data() + wholeLines, kept);
        if (kept == buffer.size())
            buffer.resize(longestDxtLine);
    }
    if (kept > 0)
        lines.add({buffer.data(), kept});
    return lines.finish();
}

bool isDarshanText(const QByteArray& head)
{
    std::string_view rest = scan::viewOf(head);
    if (!scan::contains(rest, firstDxtLine))
        return false;
    while (!rest.empty()) {
        if (scan::lineContent(scan::takeLine(rest)).starts_with(firstDxtLine))
            return true;
    }
    return false;
}

std::vector<Run> readDarshanText(Input& input)
{
    return parseDxtText(
        input.path(), [&](char* buffer, size_t capacity) { return input.read(buffer, capacity); }, input.sizeHint());
}

} // namespace hws

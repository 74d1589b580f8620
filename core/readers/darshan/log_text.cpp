#include "core/readers/darshan/log_text.h"

#include "core/model/parallel.h"
#include "core/readers/darshan/darshan_reader.h"
#include "core/readers/darshan/dxt_log.h"
#include "core/readers/text_scan.h"

#include <atomic>

namespace hws {
namespace {

constexpr std::string_view firstDxtLine = "# darshan log version:";

struct DxtPiece {
    std::string text;
    std::vector<DxtLine> lines;

    void parse(bool assumesOffset)
    {
        lines.clear();
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view whole = scan::takeLine(rest);
            DxtLine& line = lines.emplace_back(DxtLine{scan::lineContent(whole), whole.ends_with('\n'), assumesOffset});
            if (line.isRow())
                line.row = parseDxtRow(line.text, assumesOffset);
        }
    }
};

/// Sorts the lines into logs, in their order.
class DxtLines
{
public:
    DxtLines(QString path, qint64 sizeHint)
        : m_path(std::move(path))
        , m_sizeHint(sizeHint)
    {
    }

    /// How the latest row was laid out. Any thread may ask.
    bool rowsHaveOffset() const { return m_rowsHaveOffset; }

    void add(const DxtPiece& piece)
    {
        if (LinePieces::startsWithOverlongLine(piece.text))
            throw Error(m_path, m_line + 1, u"the line is longer than 1 MiB; convert the log again"_s);
        for (const DxtLine& line : piece.lines) {
            ++m_line;
            if (line.text.starts_with(firstDxtLine)) {
                finishLog();
                m_log.emplace(m_path, std::exchange(m_sizeHint, 0));
            }
            if (m_log && !line.text.empty())
                m_log->addLine(line, m_line);
        }
        m_rowsHaveOffset = !m_log || m_log->rowsHaveOffset();
    }

    std::vector<DarshanLog> finish()
    {
        finishLog();
        if (m_logs.empty())
            throw Error(m_path, 0, u"gives no Darshan header; convert the log with darshan-parser"_s);
        return std::move(m_logs);
    }

private:
    void finishLog()
    {
        if (m_log)
            m_logs.push_back(m_log->finish());
    }

    QString m_path;
    qint64 m_sizeHint;
    qint64 m_line = 0;
    std::optional<DxtLog> m_log;
    std::vector<DarshanLog> m_logs;
    std::atomic<bool> m_rowsHaveOffset = true;
};

} // namespace

std::vector<DarshanLog> parseDarshanText(const QString& path, const ByteSource& read, qint64 sizeHint)
{
    DxtLines lines(path, sizeHint);
    // Text of unknown length may come from a QProcess, which only its own thread can read.
    std::vector<DxtPiece> pieces(std::min(workerCount(), size_t(sizeHint) / LinePieces::pieceSize + 1));
    LinePieces source(read, size_t(sizeHint));
    parallelInOrder(pieces.size(), {.take = [&](size_t worker) { return source.next(pieces[worker].text); },
                                    .work = [&](size_t worker) { pieces[worker].parse(lines.rowsHaveOffset()); },
                                    .finish = [&](size_t worker) { lines.add(pieces[worker]); }});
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
    std::vector<Run> runs;
    for (DarshanLog& log : parseDarshanText(
             input.path(), [&](char* buffer, size_t capacity) { return input.read(buffer, capacity); },
             input.sizeHint()))
        runs.push_back(runOf(std::move(log)));
    return runs;
}

} // namespace hws

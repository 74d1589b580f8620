#include "core/opening/growing/growing_file.h"

#include "core/readers/loggers/log_preview.h"
#include "core/readers/reader.h"
#include "core/readers/text_scan.h"

#include <QDateTime>

#include <poll.h>
#include <thread>
#include <unistd.h>

namespace hws {
namespace {

constexpr qint64 recentSize = qint64{256} * 1024;
constexpr qint64 sampleSize = 256;
constexpr int waitMs = 100;

class ByteSourceDevice : public QIODevice
{
public:
    explicit ByteSourceDevice(ByteSource source)
        : m_source(std::move(source))
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* buffer, qint64 capacity) override { return qint64(m_source(buffer, size_t(capacity))); }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    ByteSource m_source;
};

QByteArray wholeLinesOf(const QByteArray& text)
{
    return text.left(text.lastIndexOf('\n') + 1);
}

QByteArray lastLinesOf(const QByteArray& lines, qsizetype count)
{
    qsizetype start = lines.size();
    for (; count > 0 && start > 1; --count)
        start = lines.lastIndexOf('\n', start - 2) + 1;
    return lines.mid(start);
}

bool isHeaderlessLog(const QByteArray& head)
{
    return std::ranges::any_of(
        readers(), [&](const Reader& reader) { return reader.isHeaderlessLog && reader.recognises(head, {}); });
}

/// The lines above the first row.
std::optional<QByteArray> headerOf(const QByteArray& head, const LogOptions& options)
{
    const std::optional<LogPreview> preview = isHeaderlessLog(head) ? std::nullopt : previewLog(head, options);
    if (!preview || preview->isConverted)
        return std::nullopt;
    std::string_view rows = scan::viewOf(head);
    for (qint64 line = 1; !rows.empty(); ++line) {
        std::string_view rest = rows;
        const std::string_view text = scan::takeLine(rest);
        if (line > preview->header.line && !text.starts_with('#') && std::ranges::any_of(text, scan::isDigit))
            break;
        rows = rest;
    }
    return head.chopped(qsizetype(rows.size()));
}

bool hasFirstRows(const QByteArray& head)
{
    const QByteArray lines = wholeLinesOf(head);
    const std::optional<LogPreview> preview = previewLog(lines, {});
    return (preview && preview->header.sample.size() > 1) || isHeaderlessLog(lines);
}

} // namespace

GrowingFile::GrowingFile(const QString& path)
    : m_path(path)
{
    if (!canBeReadAgain({.path = path}))
        m_pipe = openForReading(path);
    m_sinceChange.start();
}

Input GrowingFile::open(Source& source, LoadProgress* progress, bool waitsForRows)
{
    if (m_pipe && !m_pipe->isSequential())
        return handOver(progress);
    if (waitsForRows || m_pipe)
        waitForRows(progress);
    const QByteArray head = bytesAt(0, Input::headSize);
    m_header = head.contains('\0') ? std::nullopt : headerOf(wholeLinesOf(head), source.log);
    const bool growsByLines = m_header || isHeaderlessLog(head);
    if (isOpenPipe() && !growsByLines)
        return handOver(progress);
    drain(progress);

    m_seen = now();
    m_start = head.left(sampleSize);
    const qint64 recentStart = std::max<qint64>(m_seen.size - recentSize, 0);
    m_recent = wholeLinesOf(bytesAt(recentStart, m_seen.size - recentStart));
    m_read = recentStart + m_recent.size();
    const bool takesAll = std::exchange(m_takesLastLine, false) || !growsByLines || m_hasEnded;
    source.size = takesAll ? m_seen.size : m_read;
    source.modified = m_seen.modified;
    m_isSettled = source.size == m_seen.size;
    if (!m_pipe && !growsByLines)
        return Input::open(m_path, progress);
    return {m_path, std::make_unique<ByteSourceDevice>(bytesUpTo(source.size)), progress};
}

Growth GrowingFile::look(const Source& source, qsizetype oldLines, LoadProgress* progress)
{
    drain(progress);
    const Source current = now();
    if (m_isHandedOver || (!m_pipe && current.modified == 0))
        return {};
    if (current.size == m_seen.size && current.modified == m_seen.modified)
        return settle();
    const bool hasGrown = current.size > m_seen.size;
    m_seen = current;
    m_longestPauseMs = std::max(m_longestPauseMs, m_sinceChange.restart());
    m_isSettled = false;
    if (!hasGrown || !m_header || m_hasEnded || source.size != m_read || !stillHoldsWhatWasRead())
        return {Growth::Kind::ToBeReadAgain};
    const QByteArray added = wholeLinesOf(bytesAt(m_read, current.size - m_read));
    if (added.isEmpty())
        return {};
    const QByteArray old = lastLinesOf(m_recent, oldLines);
    Growth growth{Growth::Kind::Appended, m_header.value_or(QByteArray()) + old, {}, source};
    if (growth.before.size() >= m_read)
        return {Growth::Kind::ToBeReadAgain};
    growth.after = growth.before + added;
    m_recent = old + added;
    growth.source.size = m_read += added.size();
    growth.source.modified = current.modified;
    return growth;
}

void GrowingFile::drain(LoadProgress* progress)
{
    // A full pipe means that the writer is copying a whole file, so wait for the rest of it.
    constexpr qsizetype flood = qsizetype{16} * 1024;
    const qsizetype before = m_piped.size();
    receive(0, progress);
    for (qsizetype size = before; isOpenPipe() && m_piped.size() - size >= flood;) {
        size = m_piped.size();
        receive(waitMs, progress);
    }
    // The end often comes with the last bytes.
    if (m_piped.size() > before)
        receive(0, progress);
}

void GrowingFile::receive(int patienceMs, LoadProgress* progress)
{
    throwIfStopped(progress);
    if (pollfd pipe{m_pipe ? m_pipe->handle() : -1, POLLIN, 0}; !isOpenPipe() || poll(&pipe, 1, patienceMs) <= 0)
        return;
    std::array<char, Input::headSize> block; // NOLINT(*-member-init)
    const ssize_t count = read(m_pipe->handle(), block.data(), block.size());
    m_piped.append(block.data(), std::max<ssize_t>(count, 0));
    m_hasEnded = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

void GrowingFile::waitForRows(LoadProgress* progress)
{
    // Older or longer files are what they are.
    constexpr qint64 freshMs = 30'000;
    constexpr qint64 fewLines = 8;
    const auto mayYetBeLog = [&](const QByteArray& head) {
        if (head.size() >= Input::headSize || head.contains('\0'))
            return false;
        return m_pipe ? !m_hasEnded
                      : head.count('\n') < fewLines && QDateTime::currentMSecsSinceEpoch() - now().modified < freshMs;
    };
    for (QByteArray head = bytesAt(0, Input::headSize); mayYetBeLog(head) && !hasFirstRows(head);
         head = bytesAt(0, Input::headSize)) {
        if (!m_pipe)
            std::this_thread::sleep_for(std::chrono::milliseconds(waitMs));
        receive(waitMs, progress);
    }
}

Source GrowingFile::now() const
{
    return m_pipe ? Source{.path = m_path, .size = m_piped.size()} : Source::at(m_path);
}

QByteArray GrowingFile::bytesAt(qint64 offset, qint64 count) const
{
    if (m_pipe)
        return m_piped.mid(offset, count);
    QFile file(m_path);
    return file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) && file.seek(offset) ? file.read(count)
                                                                                       : QByteArray();
}

ByteSource GrowingFile::bytesUpTo(qint64 end) const
{
    const std::shared_ptr<QFile> file = m_pipe ? nullptr : openForReading(m_path);
    return [file, piped = m_piped, end, offset = qint64{0}](char* buffer, size_t capacity) mutable {
        qint64 count = std::min(qint64(capacity), end - offset);
        if (file)
            count = file->read(buffer, count);
        else
            std::copy_n(piped.constData() + offset, count, buffer);
        if (count < 0)
            throw Error(u"cannot be read: %1"_s.arg(file->errorString()));
        offset += count;
        return size_t(count);
    };
}

/// Input that is not a log of lines may be larger than the memory, so it is not buffered but read once, to its end.
Input GrowingFile::handOver(LoadProgress* progress)
{
    const ByteSource received = bytesUpTo(m_piped.size());
    const ByteSource all = [received, pipe = m_pipe](char* buffer, size_t capacity) {
        const size_t count = received(buffer, capacity);
        return count > 0 ? count : size_t(pipe->read(buffer, qint64(capacity)));
    };
    m_hasEnded = m_isHandedOver = true;
    m_piped.clear();
    return {m_path, std::make_unique<ByteSourceDevice>(all), progress};
}

/// A file does not say that its writer has ended. We assume so once it has been unchanged for longer than ever before.
Growth GrowingFile::settle()
{
    constexpr qint64 shortestRestMs = 2000;
    const bool hasEnded =
        m_pipe ? m_hasEnded : m_sinceChange.hasExpired(std::max(shortestRestMs, 3 * m_longestPauseMs));
    if (m_isSettled || !hasEnded)
        return {};
    m_isSettled = m_takesLastLine = true;
    return {Growth::Kind::ToBeReadAgain};
}

bool GrowingFile::stillHoldsWhatWasRead() const
{
    const QByteArray end = m_recent.right(sampleSize);
    return bytesAt(0, m_start.size()) == m_start && bytesAt(m_read - end.size(), end.size()) == end;
}

} // namespace hws

#include "core/readers/input.h"

#include "core/model/parallel.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>

#include <cstring>

namespace hws {
namespace {

size_t readRaw(QIODevice& device, LoadProgress* progress, char* buffer, size_t capacity)
{
    const qint64 count = device.read(buffer, static_cast<qint64>(capacity));
    if (count < 0)
        throw Error(u"cannot be read: %1"_s.arg(device.errorString()));
    if (progress)
        progress->bytesRead += count;
    return static_cast<size_t>(count);
}

} // namespace

Input::Input(QString path, std::unique_ptr<QIODevice> device, LoadProgress* progress)
    : m_path(std::move(path))
    , m_device(std::move(device))
    , m_progress(progress)
    , m_sizeHint(m_device->isSequential() ? 0 : m_device->size())
{

    extendHead(headSize);
    m_decompression = locatingErrors(m_path, [&] {
        return Decompression::of(m_head, [device = m_device.get(), progress](char* buffer, size_t capacity) {
            return readRaw(*device, progress, buffer, capacity);
        });
    });
    if (m_decompression) {
        m_sizeHint = 0;
        m_head.clear();
        extendHead(headSize);
    }
    if (m_head.startsWith("\xEF\xBB\xBF"))
        m_head.remove(0, 3);
    m_endsLinesWithReturn = !m_head.contains('\n') && m_head.contains('\r');
    if (m_endsLinesWithReturn)
        m_head.replace('\r', '\n');
}

Input Input::open(const QString& path, LoadProgress* progress)
{
    return {path, openForReading(path), progress};
}

std::unique_ptr<QFile> openForReading(const QString& path)
{
    const bool isStandardInput = path == standardInputPath;
    auto file = std::make_unique<QFile>(isStandardInput ? QString() : path);
    constexpr QIODevice::OpenMode mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (isStandardInput ? file->open(fileno(stdin), mode) : file->open(mode))
        return file;
    if (QFileInfo::exists(path))
        throw Error(path, 0, u"cannot be read: %1"_s.arg(file->errorString()));
    requireUtf8Path(path);
    throw Error(path, 0,
                QFileInfo(path).isSymLink() ? u"File not found; this link leads nowhere"_s
                                            : u"File not found; check the path"_s);
}

Input Input::fromBytes(const QString& path, const QByteArray& bytes, LoadProgress* progress)
{
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(bytes);
    buffer->open(QIODevice::ReadOnly);
    return {path, std::move(buffer), progress};
}

bool Input::extendHead(qsizetype size)
{
    const qsizetype before = m_head.size();
    qsizetype filled = before;
    m_head.resize(std::max(before, m_sizeHint > 0 ? std::min<qsizetype>(size, m_sizeHint) : size));
    for (size_t count = 1; count > 0 && filled < m_head.size(); filled += static_cast<qsizetype>(count))
        count =
            readDevice(m_head.data() + filled, static_cast<size_t>(std::min(m_head.size() - filled, 16 * headSize)));
    m_head.resize(filled);
    return filled > before;
}

size_t Input::read(char* buffer, size_t capacity)
{
    const size_t count = std::min(capacity, static_cast<size_t>(m_head.size() - m_headConsumed));
    if (count == 0)
        return readDevice(buffer, capacity);
    std::memcpy(buffer, m_head.constData() + m_headConsumed, count);
    m_headConsumed += static_cast<qsizetype>(count);
    return count;
}

QByteArray Input::readAll(qsizetype enough)
{
    constexpr qsizetype largestBlock = qsizetype{1} << 20;
    const qsizetype blockSize = m_sizeHint > 0 ? std::min<qsizetype>(largestBlock, m_sizeHint + 1) : largestBlock;
    QByteArray all;
    for (size_t count = 1; count > 0 && all.size() <= enough;) {
        const qsizetype filled = all.size();
        all.resize(filled + blockSize);
        count = read(all.data() + filled, static_cast<size_t>(blockSize));
        all.resize(filled + static_cast<qsizetype>(count));
    }
    return all;
}

size_t Input::workersFor(size_t bytesEach) const
{
    return m_sizeHint == 0 ? workerCount() : std::min(workerCount(), size_t(m_sizeHint) / bytesEach + 1);
}

size_t Input::readDevice(char* buffer, size_t capacity)
{
    throwIfStopped(m_progress);
    const size_t count = locatingErrors(m_path, [&] {
        return m_decompression ? m_decompression->read(buffer, capacity)
                               : readRaw(*m_device, m_progress, buffer, capacity);
    });
    // A few kilobytes can unpack to gigabytes of these, and no reader should have to wade through them.
    constexpr size_t mostBlankBytes = size_t{8} << 20U;
    const bool isBlank = std::all_of(buffer, buffer + count, [](char byte) { return uchar(byte) <= ' '; });
    m_blankBytes = isBlank ? m_blankBytes + count : 0;
    if (m_blankBytes > mostBlankBytes)
        throw Error(m_path, 0, u"over 8 MiB of it are nothing but line ends, blanks or zeros; check what wrote it"_s);
    if (m_endsLinesWithReturn)
        std::replace(buffer, buffer + count, '\r', '\n');
    return count;
}

bool canBeReadAgain(const Source& source)
{
    return !source.embedded.isEmpty() || (source.path != standardInputPath && QFileInfo(source.path).isFile());
}

Input openSource(const Source& source, LoadProgress* progress)
{
    if (source.embedded.isEmpty())
        return Input::open(source.path, progress);
    const QByteArray contents = qUncompress(source.embedded);
    if (contents.isEmpty())
        throw Error(
            source.path, 0,
            u"the copy inside the workspace file is damaged, or too large for the memory; open the recording itself"_s);
    return Input::fromBytes(source.path, contents, progress);
}

} // namespace hws

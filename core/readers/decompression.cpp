#include "core/readers/decompression.h"

#include "core/model/error.h"
#include "core/model/text.h"

#include <archive.h>
#include <zlib.h>

#include <utility>

namespace hws {
namespace {

[[noreturn]] void refuseDamaged(const char* cause)
{
    throw Error(u"the compressed data is damaged (%1); copy the file again"_s.arg(
        QString::fromUtf8(cause ? cause : "no cause given")));
}

/// libarchive's own gzip filter checks no checksum, and of a cut file loses the last 64 KiB that could be read.
class Gunzip : public Decompression
{
public:
    Gunzip(QByteArray head, ByteSource rest)
        : Decompression(std::move(head), std::move(rest))
    {
        if (inflateInit2(&m_stream, 16 + MAX_WBITS) != Z_OK)
            throw std::bad_alloc();
    }
    ~Gunzip() override { inflateEnd(&m_stream); }
    Q_DISABLE_COPY_MOVE(Gunzip)

    size_t read(char* buffer, size_t capacity) override
    {
        m_stream.next_out = reinterpret_cast<Bytef*>(buffer);
        const uInt room = m_stream.avail_out = uInt(std::min<size_t>(capacity, size_t{1} << 30U));
        while (m_stream.avail_out == room) {
            if (m_stream.avail_in == 0) {
                const QByteArrayView block = nextBlock();
                m_stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(block.data()));
                m_stream.avail_in = uInt(block.size());
            }
            const int status = inflate(&m_stream, Z_NO_FLUSH);
            if (status == Z_BUF_ERROR && m_stream.total_in > 0)
                markCut();
            if (status == Z_BUF_ERROR)
                break;
            // Appending to a file adds another stream.
            if (status == Z_STREAM_END)
                inflateReset(&m_stream);
            else if (status != Z_OK)
                refuseDamaged(m_stream.msg);
        }
        return room - m_stream.avail_out;
    }

private:
    z_stream m_stream{};
};

class ArchiveFilter : public Decompression
{
public:
    ArchiveFilter(QByteArray head, ByteSource rest)
        : Decompression(std::move(head), std::move(rest))
    {
        if (!m_archive)
            throw std::bad_alloc();
        archive_read_support_filter_zstd(m_archive.get());
        archive_read_support_filter_xz(m_archive.get());
        archive_read_support_filter_bzip2(m_archive.get());
        archive_read_support_format_raw(m_archive.get());
        archive_read_support_format_empty(m_archive.get());
        archive_entry* entry = nullptr;
        int status = archive_read_open(m_archive.get(), this, nullptr, supply, nullptr);
        status = status == ARCHIVE_OK ? archive_read_next_header(m_archive.get(), &entry) : status;
        m_isOpen = status == ARCHIVE_OK;
        if (status < 0)
            fail();
    }

    size_t read(char* buffer, size_t capacity) override
    {
        // A read that fails returns no data at all, so small reads lose the least of a cut file.
        constexpr size_t mostAtOnce = size_t{64} << 10U;
        const la_ssize_t count =
            m_isOpen ? archive_read_data(m_archive.get(), buffer, std::min(capacity, mostAtOnce)) : 0;
        if (count < 0)
            fail();
        return size_t(std::max<la_ssize_t>(count, 0));
    }

private:
    static la_ssize_t supply(archive* /*archive*/, void* self, const void** bytes)
    {
        auto& filter = *static_cast<ArchiveFilter*>(self);
        try {
            const QByteArrayView block = filter.nextBlock();
            *bytes = block.data();
            return block.size();
        } catch (...) {
            // An exception must not unwind through libarchive, which is written in C.
            filter.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    void fail()
    {
        m_isOpen = false;
        if (m_failure)
            std::rethrow_exception(m_failure);
        const char* cause = archive_error_string(m_archive.get());
        if (QByteArray(cause).contains("too much memory"))
            throw Error(
                u"it was packed with a window of over 128 MiB, as by zstd --long=31; unpack it with zstd -d --long=31"_s);
        if (!hasEnded())
            refuseDamaged(cause);
        markCut();
    }

    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_read_new(), archive_read_free};
    std::exception_ptr m_failure;
    bool m_isOpen = false;
};

} // namespace

Decompression::Decompression(QByteArray head, ByteSource rest)
    : m_block(std::move(head))
    , m_rest(std::move(rest))
{
}

std::unique_ptr<Decompression> Decompression::of(const QByteArray& head, ByteSource rest)
{
    if (head.startsWith("\x1F\x8B"))
        return std::make_unique<Gunzip>(head, std::move(rest));
    // pzstd begins with a frame that is to be skipped.
    if (head.startsWith("\x28\xB5\x2F\xFD") || head.startsWith("\x50\x2A\x4D\x18") ||
        head.startsWith("\xFD"
                        "7zXZ") ||
        (head.startsWith("BZh") && head.mid(4).startsWith("1AY&SY")))
        return std::make_unique<ArchiveFilter>(head, std::move(rest));
    return nullptr;
}

QByteArrayView Decompression::nextBlock()
{
    constexpr qsizetype blockSize = qsizetype{256} << 10U;
    if (std::exchange(m_isHeadTaken, true)) {
        m_block.resize(blockSize);
        m_block.resize(qsizetype(m_rest(m_block.data(), blockSize)));
        m_hasEnded = m_block.isEmpty();
    }
    return m_block;
}

QString withoutCompressionSuffix(const QString& name)
{
    for (const QStringView suffix : std::initializer_list<QStringView>{u".gz", u".zst", u".xz", u".bz2"}) {
        if (name.endsWith(suffix, Qt::CaseInsensitive))
            return name.chopped(suffix.size());
    }
    return name;
}

} // namespace hws

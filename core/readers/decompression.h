#pragma once

#include "core/readers/line_pieces.h"

#include <QByteArray>

#include <memory>

namespace hws {

/// A filter in front of the readers, which never hear of it.
class Decompression
{
public:
    virtual ~Decompression() = default;

    /// For gzip, zstd, xz and bzip2; null for any other file. `head` has been taken from `rest` already.
    static std::unique_ptr<Decompression> of(const QByteArray& head, ByteSource rest);

    /// Returns 0 at the end. Throws Error for damaged data, and what `rest` throws.
    virtual size_t read(char* buffer, size_t capacity) = 0;
    /// The data has ended before its end mark.
    bool isCut() const { return m_isCut; }

protected:
    Decompression(QByteArray head, ByteSource rest);
    /// Empty at the end. It stays valid until the next call.
    QByteArrayView nextBlock();
    void markCut() { m_isCut = true; }
    bool hasEnded() const { return m_hasEnded; }

private:
    QByteArray m_block;
    ByteSource m_rest;
    bool m_isHeadTaken = false;
    bool m_hasEnded = false;
    bool m_isCut = false;
};

/// "run.csv" for "run.csv.gz".
QString withoutCompressionSuffix(const QString& name);

} // namespace hws

#include "core/export/report/column_codec.h"

#include <QtEndian>

namespace hws {
namespace {

void appendUnsigned(QByteArray& bytes, quint64 number)
{
    for (; number >= 0x80; number >>= 7U)
        bytes.append(static_cast<char>(number | 0x80U));
    bytes.append(static_cast<char>(number));
}

void appendSigned(QByteArray& bytes, qint64 number)
{
    appendUnsigned(bytes, static_cast<quint64>(number < 0 ? (-2 * number) - 1 : 2 * number));
}

void appendScaled(QByteArray& bytes, const Chunk& chunk)
{
    appendUnsigned(bytes, quint64(chunk.divisor()));
    appendUnsigned(bytes, quint64(chunk.step()));
    for (size_t index = 0; index < chunk.frameCount(); ++index) {
        const Chunk::Frame frame = chunk.frame(index);
        bytes.append(char(frame.width));
        appendSigned(bytes, frame.base);
        appendSigned(bytes, frame.slope);
        bytes.append(QByteArrayView(chunk.codes(index)));
    }
    appendUnsigned(bytes, chunk.gapBits().size());
    bytes.append(QByteArrayView(chunk.gapBits()));
}

void appendDoubles(QByteArray& bytes, const Chunk& chunk)
{
    Values values(chunk.form() == Chunk::Form::Constant ? 1 : chunk.size());
    chunk.decode(0, values);
    const qsizetype filled = bytes.size();
    bytes.resize(filled + qsizetype(values.size() * sizeof(double)));
    qToLittleEndian<double>(values.data(), std::ssize(values), bytes.data() + filled);
}

} // namespace

QByteArray encodeColumn(const Column& column)
{
    QByteArray bytes;
    appendUnsigned(bytes, column.size());
    for (const Chunk& chunk : column.chunks()) {
        bytes.append(char(chunk.form()));
        if (chunk.form() == Chunk::Form::Scaled)
            appendScaled(bytes, chunk);
        else
            appendDoubles(bytes, chunk);
    }
    return bytes;
}

qsizetype leastEncodedSize(const Column& column)
{
    size_t bytes = 0;
    for (const Chunk& chunk : column.chunks()) {
        if (chunk.form() == Chunk::Form::Plain)
            bytes += chunk.size() * sizeof(double);
        for (size_t frame = 0; chunk.form() == Chunk::Form::Scaled && frame < chunk.frameCount(); ++frame)
            bytes += 3 + chunk.codes(frame).size();
    }
    return qsizetype(bytes);
}

} // namespace hws

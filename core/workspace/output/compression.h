#pragma once

#include <QByteArray>

#include <new>

namespace hws {

/// qCompress(), except that a lack of memory throws instead of giving nothing.
inline QByteArray compressed(const QByteArray& bytes, int level = -1)
{
    QByteArray result = qCompress(bytes, level);
    if (result.isEmpty())
        throw std::bad_alloc();
    return result;
}

} // namespace hws

#pragma once

#include <QDateTime>
#include <QTimeZone>

namespace hws::test {

/// 2026-06-01 12:00:00 UTC
constexpr qint64 firstOfJune = 1'780'315'200;

/// The lines that `line` makes of the numbers from `first` to `last`. It may return none, or several.
template <typename Line>
QByteArray linesOf(int first, int last, Line line)
{
    QByteArray text;
    for (int number = first; number <= last; ++number) {
        if (const QByteArray made = line(number); !made.isEmpty())
            text += made + '\n';
    }
    return text;
}

/// Rows of Unix time and these cells, one for each of those seconds. "#" stands for the second.
inline QByteArray unixRows(int first, int last, const QByteArray& cells)
{
    return linesOf(first, last, [&](int second) -> QByteArray {
        return QByteArray::number(firstOfJune + second) + ',' +
               QByteArray(cells).replace('#', QByteArray::number(second));
    });
}

/// As nvidia-smi writes it.
inline QByteArray smiStamp(double seconds, qint64 start = firstOfJune)
{
    return QDateTime::fromMSecsSinceEpoch(1000 * start + qRound64(1000 * seconds), QTimeZone::utc())
        .toString(u"yyyy/MM/dd HH:mm:ss.zzz")
        .toUtf8();
}

} // namespace hws::test

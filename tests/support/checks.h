#pragma once

#include <QTest>

#include <cmath>
#include <optional>

namespace hws::test {

/// The text may be part of a temporary, which a reference would not keep alive.
template <typename Text>
Text copyOf(const Text& text)
{
    return text;
}

} // namespace hws::test

/// Passes when the value, which may be optional, is there and within the tolerance.
#define HWS_COMPARE_NEAR(actual, expected, tolerance)                                                                  \
    do {                                                                                                               \
        const double nearValue = std::optional<double>(actual).value_or(std::nan(""));                                 \
        QVERIFY2(std::abs(nearValue - (expected)) <= (tolerance),                                                      \
                 (QByteArray::number(nearValue, 'g', 15) + " is not " + QByteArray::number(1.0 * (expected), 'g', 15)) \
                     .constData());                                                                                    \
    } while (false)

/// For a QString or a QByteArray. It shows the whole text on failure.
#define HWS_CONTAINS(text, part)                                                                                       \
    do {                                                                                                               \
        const auto wholeText = hws::test::copyOf(text);                                                                \
        QVERIFY2(wholeText.contains(part), QVariant(wholeText).toByteArray().constData());                             \
    } while (false)

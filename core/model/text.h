#pragma once

#include <QString>
#include <QStringList>

#include <optional>

namespace hws {

using namespace Qt::StringLiterals;

// No text here follows the locale: people paste these figures into scripts and papers.

/// Stands for a missing value.
QString dash();

/// The shortest text that reads back as the same number.
QString exactNumber(double value);
void appendExactNumber(QByteArray& text, double value);
constexpr qsizetype longestExactNumber = 32;
/// Needs room for the longest, and returns its end.
char* writeExactNumber(char* text, double value);

/// Rounded for reading, with grouped thousands: "1,234.5".
QString fixedNumber(double value, int decimals);

/// About four significant digits, and every digit of a whole part: "0.01235", "12.35", "1,234,567".
QString roundedNumber(std::optional<double> value);

/// "276.1 W". Joules and watts scale to k and M, and "B" and "MiB" to KiB and up. A missing value is a dash.
QString quantityText(std::optional<double> value, const QString& unit);

/// As recorded, but without the digits that binary fractions and a change of unit add.
QString readingText(double value);

/// "Power [W]", or the title alone.
QString withUnit(const QString& title, const QString& unit);

/// "+10.0%" or "-12.0%".
QString changeText(std::optional<double> percent);

/// "1 sampler", "3 samplers".
QString countText(qint64 count, const QString& noun);

/// "a, b, c and 4 more".
QString listText(const QStringList& items, qsizetype most = 5);

/// The text with control characters spelled out, so that a name from a file cannot steer a terminal or break a line.
QString printable(const QString& text);

/// Orders runs of digits by value, so that "rank2" precedes "rank10".
bool naturalLess(const QString& left, const QString& right);

} // namespace hws

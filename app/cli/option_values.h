#pragma once

#include "app/cli/options.h"

namespace hws::cli {

// Each reads the value of the option `name`, or throws a UsageError that says what is valid.

int wholeNumberOf(const QString& name, const QString& text, int least, int most);
/// The position of the word among the choices.
size_t choiceOf(const QString& name, const QString& text, const QStringList& choices);
double intervalOf(const QString& text);
QString timeZoneOf(const QString& text);
ImageOptions imageOfSize(const QString& text);
Range rangeOf(const QString& text);
double slowdownOf(const QString& text);
ComparisonLimit limitOf(const QString& text);

} // namespace hws::cli

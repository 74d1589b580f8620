#pragma once

#include <QString>

#include <functional>
#include <optional>

namespace hws {

/// What to tell the user when memory has run out.
QString memoryFailure();

/// Runs `work`, and returns what went wrong as a message for the user. Running out of memory is one too.
std::optional<QString> failureOf(const std::function<void()>& work);

} // namespace hws

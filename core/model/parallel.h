#pragma once

#include <cstddef>
#include <functional>

namespace hws {

/// Calls work(0) to work(count - 1) on every core, the caller's included, and may be nested. Once a call has thrown,
/// no further one starts, and the exception of the lowest index is rethrown.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

/// How many calls parallelFor runs at once, at most.
size_t workerCount();

} // namespace hws

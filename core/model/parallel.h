#pragma once

#include <cstddef>
#include <functional>

namespace hws {

/// Calls work(0) to work(count - 1) on every core, the caller's included, and may be nested. Once a call has thrown,
/// no further one starts, and the exception of the lowest index is rethrown.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

/// Each stage is given the number of its worker, who carries one piece at a time through all three.
struct OrderedStages {
    /// One worker at a time. Returns false at the end, and from then on.
    std::function<bool(size_t worker)> take;
    /// All workers at once.
    std::function<void(size_t worker)> work;
    /// One worker at a time, in the order of taking.
    std::function<void(size_t worker)> finish;
};

/// For a stream whose pieces are independent but must stay in order. A single worker runs on the caller's thread. Once
/// a stage has thrown, no further piece is finished.
void parallelInOrder(size_t workers, const OrderedStages& stages);

/// How many calls parallelFor runs at once, at most.
size_t workerCount();

} // namespace hws

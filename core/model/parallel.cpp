#include "core/model/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace hws {
namespace {

// Nested loops draw on one budget, so they never start more threads than there are cores. These are standard threads
// because ThreadSanitizer cannot see the synchronisation inside a distribution's build of QThreadPool.
std::atomic<int>& spareCores()
{
    static std::atomic<int> spare = static_cast<int>(workerCount()) - 1;
    return spare;
}

bool takeSpareCore()
{
    if (spareCores().fetch_sub(1) > 0)
        return true;
    ++spareCores();
    return false;
}

} // namespace

size_t workerCount()
{
    // Past this, memory is the limit, and a login node's other users would notice.
    constexpr int mostWorkers = 32;
    static const auto count = static_cast<size_t>(std::clamp(QThread::idealThreadCount(), 1, mostWorkers));
    return count;
}

void parallelFor(size_t count, const std::function<void(size_t)>& work)
{
    std::atomic<size_t> next = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    size_t failedIndex = count;

    const auto drain = [&] {
        for (size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
    };

    std::vector<std::thread> helpers;
    helpers.reserve(std::min(count, workerCount()));
    while (helpers.size() + 1 < count && takeSpareCore()) {
        try {
            helpers.emplace_back([&] {
                drain();
                ++spareCores();
            });
        } catch (const std::system_error&) {
            // A batch system may cap threads; the work then takes longer.
            ++spareCores();
            break;
        }
    }
    drain();
    for (std::thread& helper : helpers)
        helper.join();
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace hws

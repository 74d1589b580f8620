#include "core/model/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace hws {
namespace {

// Nested loops draw on one budget, so they never start more threads than there are cores. These are standard threads
// because ThreadSanitizer cannot see the synchronisation inside a distribution's build of QThreadPool.
std::atomic<int>& spareCores()
{
    static std::atomic<int> spare = static_cast<int>(workerCount()) - 1;
    return spare;
}

/// Login nodes often cap the address space, and malloc reserves up to 128 MiB of it for each thread.
size_t affordableThreads()
{
#ifdef Q_OS_UNIX
    constexpr size_t spaceForEach = size_t{256} << 20U;
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
        return limit.rlim_cur / spaceForEach;
#endif
    return std::numeric_limits<size_t>::max();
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
    constexpr size_t mostWorkers = 32;
    static const size_t count =
        std::clamp<size_t>(std::min<size_t>(QThread::idealThreadCount(), affordableThreads()), 1, mostWorkers);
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
        } catch (const std::exception&) {
            // A batch system may cap threads or memory; the work then takes longer.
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

void parallelInOrder(size_t workers, const OrderedStages& stages)
{
    std::mutex takeMutex;
    size_t taken = 0;
    std::mutex finishMutex;
    std::condition_variable turnPassed;
    size_t finished = 0;
    std::atomic<bool> hasFailed = false;

    const auto passThrough = [&](size_t worker) {
        std::unique_lock taking(takeMutex);
        if (hasFailed || !stages.take(worker))
            return false;
        const size_t turn = taken++;
        taking.unlock();
        stages.work(worker);
        std::unique_lock finishing(finishMutex);
        turnPassed.wait(finishing, [&] { return finished == turn || hasFailed; });
        if (hasFailed)
            return false;
        stages.finish(worker);
        ++finished;
        turnPassed.notify_all();
        return true;
    };
    parallelFor(workers, [&](size_t worker) {
        try {
            while (passThrough(worker)) {
            }
        } catch (...) {
            const std::scoped_lock lock(finishMutex);
            hasFailed = true;
            turnPassed.notify_all();
            throw;
        }
    });
}

} // namespace hws

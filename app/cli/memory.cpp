#include "app/cli/memory.h"

#include "app/cli/actions.h"

#include <cstdio>
#include <cstdlib>
#include <exception>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hws::cli {
namespace {

/// In MiB: the largest block that is kept, how much may lie unused, and how much is asked for ahead.
void keepFreed([[maybe_unused]] int largest, [[maybe_unused]] int unused, [[maybe_unused]] int ahead)
{
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, largest * mebibyte);
    mallopt(M_TRIM_THRESHOLD, unused * mebibyte);
    mallopt(M_TOP_PAD, ahead * mebibyte);
#endif
}

} // namespace

void keepFreedMemory()
{
    keepFreed(32, 64, 16);
}

void keepLittleFreedMemory()
{
    keepFreed(2, 8, 1);
}

void returnFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void printMemoryFailure()
{
    static_cast<void>(
        std::fputs("there is not enough memory; raise the limit, or open a part with --rank or --metric\n", stderr));
}

void explainFatalLackOfMemory()
{
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (std::current_exception())
                throw;
        } catch (const std::bad_alloc&) {
            printMemoryFailure();
            std::_Exit(Failed);
        } catch (...) {
            // It is left alone because the usual handler describes it.
        }
        usual();
    });
}

} // namespace hws::cli

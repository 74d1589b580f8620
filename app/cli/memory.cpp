#include "app/cli/memory.h"

#include "app/cli/actions.h"

#include <cstdio>
#include <cstdlib>
#include <exception>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hws::cli {

void keepFreedMemory()
{
#ifdef __GLIBC__
    constexpr int mebibyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 64 * mebibyte);
    mallopt(M_TOP_PAD, 16 * mebibyte);
#endif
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

#include "app/processors.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <sched.h>
#endif

namespace hws::cli {

#ifdef __GLIBC__
namespace {

cpu_set_t& givenProcessors()
{
    static cpu_set_t processors;
    return processors;
}

void noteGivenProcessors()
{
    sched_getaffinity(0, sizeof(cpu_set_t), &givenProcessors());
}

/// Only these run before the constructors of the libraries.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto beforeLibraries = &noteGivenProcessors;

} // namespace
#endif

void undoOpenMpBinding()
{
#ifdef __GLIBC__
    if (CPU_COUNT(&givenProcessors()) > 0)
        sched_setaffinity(0, sizeof(cpu_set_t), &givenProcessors());
#endif
}

} // namespace hws::cli

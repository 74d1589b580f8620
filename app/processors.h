#pragma once

namespace hws::cli {

/// muparser brings in OpenMP's runtime. Where a job sets OMP_PROC_BIND or OMP_PLACES, that binds the program to one
/// core before main() begins, and every thread that we start would share it.
void undoOpenMpBinding();

} // namespace hws::cli

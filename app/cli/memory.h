#pragma once

namespace hws::cli {

/// By default glibc maps each long list by itself and returns it at once, which costs an eighth of a load. An action is
/// over in moments, so it can keep its memory.
void keepFreedMemory();

/// A window lives for hours, so it keeps only what the pieces of a file need.
void keepLittleFreedMemory();

/// Hands what has been freed back to the system all the same.
void returnFreedMemory();

/// It takes no memory itself.
void printMemoryFailure();

/// Memory can also run out where nothing may throw, as in the destructor that finishes an SVG. The program then ends
/// with a message and exit code 1 instead of aborting.
void explainFatalLackOfMemory();

} // namespace hws::cli

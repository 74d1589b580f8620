#pragma once

#include "core/readers/input.h"

#include <span>

namespace hws {

/// Turns one kind of file into runs. The loader fills in their labels and sources, and the file of each warning.
struct Reader {
    /// For the message about a file that no reader knows: "an hws recording".
    const char* description;
    /// Decides by content alone.
    bool (*recognises)(const QByteArray& head);
    /// Returns at least one run, or throws Error.
    std::vector<Run> (*read)(Input& input);
};

/// In the order in which they are asked.
std::span<const Reader> readers();

} // namespace hws

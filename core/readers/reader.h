#pragma once

#include "core/readers/input.h"

#include <functional>
#include <span>

namespace hws {

/// Frees what the user has not asked for. It is called on any thread.
using TrimSampler = std::function<void(Sampler&)>;

/// Turns one kind of file into runs. The loader fills in their labels and sources, and the file of each warning.
struct Reader {
    /// For the message about a file that no reader knows: "an hws recording".
    const char* description;
    /// Decides by content alone.
    bool (*recognises)(const QByteArray& head);
    /// Returns at least one run, or throws Error. A reader of large files hands each sampler to `trim` as soon as it is
    /// whole.
    std::vector<Run> (*read)(Input& input, const TrimSampler& trim);
};

/// In the order in which they are asked.
std::span<const Reader> readers();

} // namespace hws

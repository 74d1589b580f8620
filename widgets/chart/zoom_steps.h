#pragma once

#include "core/model/range.h"

#include <optional>

namespace hws {

/// `factor` times as long, with `anchor` where it was.
Range scaledAbout(Range range, double anchor, double factor);

/// `factor` times as long about its middle, and moved by `shift` times its span.
Range stepped(Range range, double factor, double shift);

/// False once doubles can no longer tell the pixels apart.
bool canZoomTo(Range range);

/// Slides `wanted` back into `whole`. Nothing, which means no zoom, where it covers all of that.
std::optional<Range> zoomWithin(Range wanted, Range whole);

} // namespace hws

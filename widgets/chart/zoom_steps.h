#pragma once

#include "core/model/range.h"

#include <optional>

namespace hws {

struct Plot;

/// `factor` times as long, with `anchor` where it was.
Range scaledAbout(Range range, double anchor, double factor);

/// `factor` times as long about its middle, and moved by `shift` times its span.
Range stepped(Range range, double factor, double shift);

/// False once doubles can no longer tell the pixels apart.
bool canZoomTo(Range range);

/// A closer look at the time would show nothing new: the shortest step between samples, or a hundredth of `whole`.
double shortestZoom(const Plot& plot, Range whole);

/// Slides `wanted` back into `whole`. Nothing, which means no zoom, where it covers all of that.
std::optional<Range> zoomWithin(Range wanted, Range whole);

} // namespace hws

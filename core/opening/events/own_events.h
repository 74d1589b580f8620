#pragma once

#include "core/model/column.h"
#include "core/model/text.h"

namespace hws {

/// The events of a file, which may be of many runs, on one clock and in time order.
struct EventList {
    Values times;
    QStringList names;
};

/// Indices into an EventList.
struct EventSlice {
    size_t first = 0;
    size_t end = 0;

    bool isEmpty() const { return first == end; }
};

/// The events within `sampled`.
EventSlice eventsInside(const EventList& events, Range sampled);

/// The events of the run that was sampled then: those inside, and those outside that go on with their sequence. No
/// other input lies within `room`, which holds `sampled`.
EventSlice ownEvents(const EventList& events, Range sampled, Range room);

} // namespace hws

#pragma once

#include "core/model/range.h"

#include <QString>

namespace hws {

/// As people say it, to about four digits: "0.25 s", "12.35 s", "1 min 5.2 s", "20 min 0 s", "13 h 5 min".
QString timeText(double seconds);

/// "20 min 0.1 s to 20 min 0.45 s": both ends with the digits that tell them apart.
QString fromToText(Range time);

/// "2026-03-04T10:00:00Z" for a Unix time, cut to the second. With `Qt::ISODateWithMs`, rounded to the millisecond.
QString utcText(double seconds, Qt::DateFormat format = Qt::ISODate);

} // namespace hws

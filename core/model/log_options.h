#pragma once

#include "core/model/range.h"
#include "core/model/text.h"

#include <vector>

namespace hws {

/// A file of events, and the zone that the user has given for it alone.
struct EventFile {
    QString path;
    QString timeZone;

    bool operator==(const EventFile&) const = default;
};

/// What a log does not say about itself, and the user does.
struct LogOptions {
    static constexpr Range intervals{1e-6, 1e6};

    /// Seconds between the samples of a log without time stamps.
    std::optional<double> interval;
    /// The IANA zone of stamps that name none; empty for UTC.
    QString timeZone;
    /// Each column is "NAME" or "NAME:UNIT".
    QString timeColumn;
    QString deviceColumn;
    QStringList powerColumns;
    QStringList energyColumns;
    std::vector<EventFile> eventFiles;
    /// The zone was given for this file alone, so no other is tried.
    bool isZoneCertain = false;
    /// Each is NAME=REGEX, for the lines of a program's log among the event files.
    QStringList phaseRules;
    /// The label whose values are the runs of a monitoring system's series.
    QString runLabel;

    bool namesMeters() const { return !powerColumns.isEmpty() || !energyColumns.isEmpty(); }
    QStringList namedColumns() const;
    /// With whatever `other` sets in the place of its own.
    LogOptions overriddenBy(const LogOptions& other) const;

    bool operator==(const LogOptions&) const = default;
};

} // namespace hws

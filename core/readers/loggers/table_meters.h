#pragma once

#include "core/readers/rows/log_run.h"

namespace hws {

/// One column of one group of rows of a plain table.
struct Reading {
    size_t group = 0;
    size_t field = 0;
    /// In a table with a row for each sensor, it is named after the sensor.
    Field column;
    /// Whose it is, from the keys; empty in a table without any.
    QString owner;
    /// "gpu0" of "gpu0_power_w": what it is of, without what it measures. Within a group, meters have the same stem
    /// only if they are the power and the counter of one device.
    QString stem;
    ColumnMeaning meaning;

    bool isPower() const { return meaning.metric == powerMetric; }
    bool isCounter() const { return meaning.metric == energyMetric; }
    bool isMeter() const { return isPower() || isCounter(); }
    /// One of the words of its heading matches.
    bool hasWord(const QRegularExpression& words) const;
    bool isNamedAsMean() const;
};

struct TableReadings {
    /// By group.
    std::vector<Reading> all;
    /// The options have chosen the meters.
    bool areNamed = false;
};

/// Every column of a table whose rows are placed in time, with those marked that give a device's power or energy.
TableReadings findReadings(LogRun& log);

} // namespace hws

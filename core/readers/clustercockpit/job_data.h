#pragma once

#include "core/model/series.h"

namespace hws {

/// One list of samples in a data.json. Sample i was taken i steps after the job's start.
struct JobSeries {
    QString metric;
    /// "node", "socket", "accelerator", "core" and so on.
    QString scope;
    QString unit;
    double step = 0;
    QString host;
    QString id;
    Values values;
};

/// In file order. Throws Error for broken JSON, and for a series without a step.
std::vector<JobSeries> parseJobData(QByteArray json);

} // namespace hws

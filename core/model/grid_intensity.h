#pragma once

#include "core/model/column.h"
#include "core/model/range.h"
#include "core/model/text.h"

#include <QHash>

namespace hws {

/// The carbon intensity of the electricity over time.
struct GridIntensity {
    struct Step {
        Range time;
        double gramsPerKwh = 0;
    };

    QString path;
    /// In order. Where the table has a hole, they do not adjoin.
    std::vector<Step> steps;
    /// The times are seconds since 1970, and otherwise since the start of a run.
    bool isDated = true;
};

/// The grid's intensity during one run, weighted by its power.
struct RunIntensity {
    double ofRun = 0;
    /// Of the phases, spans and families that have any energy.
    QHash<QString, double> ofPhases;
    /// Why there is none; otherwise empty.
    QString problem;
};

} // namespace hws

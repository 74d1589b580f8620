#pragma once

#include "core/workspace/catalog.h"
#include "tests/support/recordings.h"

#include <QJsonObject>

namespace hws::test {

std::vector<Run> runsIn(const QByteArray& contents);

/// A GPU with one sample a second.
Sampler gpuDrawing(std::optional<int> rank, int index, const Values& watts);

bool isDoubted(const Run& run);

struct ReportCall {
    int exitCode = 0;
    QByteArray output;
    QByteArray errors;

    QJsonObject json() const;
};

/// Starts hws-report. With `searchPath`, that is its PATH.
ReportCall callReport(const QStringList& arguments, const QString& searchPath = {});

} // namespace hws::test

#pragma once

#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

namespace hws::test {

/// A log that was read, with its figures.
struct ReadLog {
    Run run;
    RunSummary summary;

    /// Of the samplers that have one, rounded to millijoules.
    QList<double> energies() const;
    QStringList warnings() const { return warningKinds(summary.warnings); }
};

ReadLog readLog(const QByteArray& text, const LogOptions& options = {});
/// The only run of these files. Throws the first Error.
ReadLog loadLog(const QStringList& paths, const LoadOptions& options = {});

/// Under tests/data/logs.
QString logPath(const QString& name);
QByteArray logText(const QString& name);

} // namespace hws::test

#pragma once

#include "core/model/log_options.h"

#include <QHash>

#include <memory>

namespace hws {

class GrowingFiles;

/// How files become runs.
struct LoadOptions {
    /// The inputs are the ranks of one job, in natural order of their names.
    bool merge = false;
    /// 0 where it is unknown.
    int ranksPerNode = 0;
    /// Each narrows the runs to what it lists, unless it is empty. A metric is "group" or "group.metric".
    QStringList metrics;
    QStringList devices;
    std::vector<int> ranks;
    /// The inputs are the parts of one run, on the wall clock.
    bool join = false;
    /// For the files that are newly opened. Each source then keeps its own.
    LogOptions log;
    /// The path of a file or a folder, and its zone.
    std::vector<std::pair<QString, QString>> zonesOfFiles;
    /// What the user has said before about logs of a header, by Header::signature().
    QHash<QString, LogOptions> answers;
    /// Each is NAME[UNIT]=FORMULA.
    QStringList formulas;
    /// Set once files are followed, or a pipe is read as it comes.
    std::shared_ptr<GrowingFiles> growing;

    /// Empty unless one was given for this file or its folder.
    QString zoneGivenFor(const QString& path) const;
    /// `log`, with the zones that were given for this file and for its events.
    LogOptions logOptionsOf(const QString& path) const;

    bool operator==(const LoadOptions&) const = default;
};

} // namespace hws

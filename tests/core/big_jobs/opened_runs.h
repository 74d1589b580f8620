#pragma once

#include "core/workspace/catalog.h"

#include <QJsonObject>

#include <functional>

namespace hws::test {

Workspace workspaceWith(std::vector<Run> runs);
Workspace workspaceFrom(const QStringList& paths, const LoadOptions& options = {});
std::vector<Run> runsIn(const QByteArray& contents);

/// A GPU with one sample a second.
Sampler gpuDrawing(std::optional<int> rank, int index, const Values& watts);

/// The message of the Error that `work` throws; empty where it throws none.
QString refusalOf(const std::function<void()>& work);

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

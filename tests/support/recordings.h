#pragma once

#include "core/workspace/workspace.h"

#include <functional>

namespace hws::test {

/// The runs of a text, through the same readers as a file. Throws Error.
std::vector<Run> runsOf(const QByteArray& contents, const QString& path = u"test.yaml"_s,
                        const LogOptions& options = {});

/// Throws the first Error of the load.
Workspace workspaceFrom(const QStringList& paths, const LoadOptions& options = {});
/// A workspace of files under tests/data, such as "hws/before.yaml".
Workspace workspaceOfData(const QStringList& relativePaths, const LoadOptions& options = {});
Workspace workspaceOfRuns(std::vector<Run> runs);

/// Writes one sampler as hws does. Each list is given as the text between its brackets, and an empty one is left out.
struct SamplerText {
    QByteArray device = "gpu_nvidia_device_0";
    QByteArray start = "2026-03-04 10:00:00";
    QByteArray times = "0, 1, 2";
    QByteArray power = "100, 100, 100";
    QByteArray energy;
    QByteArray eventTimes;
    QByteArray eventNames;
    /// Further lines at the end.
    QByteArray more;

    QByteArray body() const;
    /// With the "---" of dump_yaml.
    QByteArray document() const;
    /// As the only sampler of an MPI document.
    QByteArray onRank(int rank) const;
};

const Fact* factNamed(const std::vector<Fact>& facts, QStringView name);

/// 0, 1, 2, ...
Column eachSecond(size_t count);

QStringList warningKinds(const std::vector<Warning>& warnings);

/// The JSON that a report holds beside its samples.
QByteArray reportIndex(const QByteArray& html);

/// The text of the Error that `work` throws; empty if it throws none.
QString errorOf(const std::function<void()>& work);

} // namespace hws::test

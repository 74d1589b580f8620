#include "tests/core/logs/log_text.h"

namespace hws::test {

QList<double> ReadLog::energies() const
{
    QList<double> joules;
    for (const SamplerSummary& sampler : summary.samplers) {
        if (sampler.energy)
            joules << std::round(*sampler.energy * 1000) / 1000;
    }
    return joules;
}

ReadLog readLog(const QByteArray& text, const LogOptions& options)
{
    ReadLog log{runsOf(text, u"log.csv"_s, options).at(0)};
    log.summary = summarise(log.run);
    return log;
}

ReadLog loadLog(const QStringList& paths, const LoadOptions& options)
{
    const Workspace workspace = workspaceFrom(paths, options);
    if (workspace.runs.size() != 1)
        throw Error(u"there are %1 runs"_s.arg(workspace.runs.size()));
    return {*workspace.runs.front().run, *workspace.runs.front().summary};
}

QString logPath(const QString& name)
{
    return dataPath(u"logs/"_s + name);
}

QByteArray logText(const QString& name)
{
    return fileContents(logPath(name));
}

} // namespace hws::test

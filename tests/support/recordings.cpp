#include "tests/support/recordings.h"

#include "core/readers/read_runs.h"
#include "tests/support/files.h"
#include <numeric>

namespace hws::test {

std::vector<Run> runsOf(const QByteArray& contents, const QString& path, const LogOptions& options)
{
    Input input = Input::fromBytes(path, contents);
    ReadContext context{options};
    return readRuns(readerFor(input, options), input, context);
}

Workspace workspaceFrom(const QStringList& paths, const LoadOptions& options)
{
    const LoadResult result = loadPaths(paths, options);
    if (!result.errors.empty())
        throw Error(result.errors.front());
    Workspace workspace{.loadOptions = options};
    workspace.addRuns(withSummaries(result.runs));
    return workspace;
}

Workspace workspaceOfData(const QStringList& relativePaths, const LoadOptions& options)
{
    QStringList paths;
    for (const QString& path : relativePaths)
        paths.append(dataPath(path));
    return workspaceFrom(paths, options);
}

Workspace workspaceOfRuns(std::vector<Run> runs)
{
    std::vector<RunPtr> shared;
    shared.reserve(runs.size());
    for (Run& run : runs)
        shared.push_back(std::make_shared<const Run>(std::move(run)));
    Workspace workspace;
    workspace.addRuns(withSummaries(shared));
    return workspace;
}

QByteArray SamplerText::body() const
{
    QByteArray text = "device_identification: \"" + device + "\"\n\n";
    if (!start.isEmpty())
        text += "start_time: \"" + start + "\"\n\n";
    if (!eventTimes.isEmpty())
        text += "events:\n  time_points:\n    unit: \"s\"\n    values: [" + eventTimes + "]\n  names: [" + eventNames +
                "]\n\n";
    text += "time_points:\n  unit: \"s\"\n  values: [" + times + "]\n\npower:\n";
    if (!power.isEmpty())
        text += "  power_usage:\n    unit: \"W\"\n    values: [" + power + "]\n";
    if (!energy.isEmpty())
        text += "  power_total_energy_consumed:\n    unit: \"J\"\n    values: [" + energy + "]\n";
    return text + more;
}

QByteArray SamplerText::document() const
{
    return "---\n\n" + body() + '\n';
}

QByteArray SamplerText::onRank(int rank) const
{
    return "---\n\nrank: " + QByteArray::number(rank) + "\n\nsampler_0:\n  " + body().replace('\n', "\n  ") + '\n';
}

Column eachSecond(size_t count)
{
    Values times(count);
    std::iota(times.begin(), times.end(), 0.0);
    return times;
}

const Fact* factNamed(const std::vector<Fact>& facts, QStringView name)
{
    const auto found = std::ranges::find(facts, name, &Fact::name);
    return found == facts.end() ? nullptr : &*found;
}

QStringList warningKinds(const std::vector<Warning>& warnings)
{
    QStringList kinds;
    for (const Warning& warning : warnings)
        kinds.append(warningKindName(warning.kind));
    return kinds;
}

QByteArray reportIndex(const QByteArray& html)
{
    const QByteArray opening = R"(id="index">)";
    const qsizetype begin = html.indexOf(opening) + opening.size();
    const QByteArray deflated = QByteArray::fromBase64(html.sliced(begin, html.indexOf('<', begin) - begin));
    return qUncompress(QByteArray(4, '\0') + deflated);
}

QString errorOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        return error.text();
    }
    return {};
}

} // namespace hws::test

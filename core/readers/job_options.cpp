#include "core/readers/job_options.h"

#include <QDir>
#include <QFileInfo>

#include <cmath>
#include <set>

namespace hws {
namespace {

std::set<int> recordedRanks(const Run& run)
{
    std::set<int> ranks(run.ranksWithoutSampler.begin(), run.ranksWithoutSampler.end());
    for (const Sampler& sampler : run.samplers) {
        if (sampler.device.rank)
            ranks.insert(*sampler.device.rank);
    }
    return ranks;
}

/// Files that already carry ranks of their own, all different, keep them.
bool haveDistinctRanks(const std::vector<Run*>& parts)
{
    std::set<int> seen;
    return std::ranges::all_of(parts, [&](const Run* part) {
        const std::set<int> ranks = recordedRanks(*part);
        return !ranks.empty() && std::ranges::all_of(ranks, [&](int rank) { return seen.insert(rank).second; });
    });
}

void renumberRanks(const std::vector<Run*>& parts)
{
    int next = 0;
    for (Run* part : parts) {
        std::map<int, int> renumbered;
        const int first = next;
        for (const int rank : recordedRanks(*part))
            renumbered[rank] = next++;
        next = std::max(next, first + 1);
        for (Sampler& sampler : part->samplers)
            sampler.device.rank = sampler.device.rank ? renumbered[*sampler.device.rank] : first;
        for (int& rank : part->ranksWithoutSampler)
            rank = renumbered[rank];
    }
}

Run joinParts(const std::vector<Run*>& parts)
{
    if (!haveDistinctRanks(parts))
        renumberRanks(parts);
    const Run& first = *parts.front();
    Run job{.label = QFileInfo(first.sources.front().path).absoluteDir().dirName(),
            .kind = first.kind,
            .occurrence = first.occurrence,
            .facts = first.facts};
    if (job.label.isEmpty())
        job.label = u"job"_s;
    if (job.occurrence > 1)
        job.label += u" #%1"_s.arg(job.occurrence);
    for (Run* part : parts) {
        std::ranges::move(part->sources, std::back_inserter(job.sources));
        std::ranges::move(part->samplers, std::back_inserter(job.samplers));
        std::ranges::move(part->ranksWithoutSampler, std::back_inserter(job.ranksWithoutSampler));
        std::ranges::move(part->warnings, std::back_inserter(job.warnings));
        job.notes += part->notes;
    }
    job.notes.removeDuplicates();
    return job;
}

/// Remembers which of the listed choices were met, and what there was to choose from.
class Choice
{
public:
    Choice(QString noun, QStringList wanted)
        : m_noun(std::move(noun))
        , m_wanted(std::move(wanted))
    {
    }

    /// `names` are the spellings of one thing, the fullest first.
    bool accepts(const QStringList& names)
    {
        if (m_wanted.isEmpty())
            return true;
        m_offered.insert(names.first());
        bool isAccepted = false;
        for (const QString& name : names) {
            if (m_wanted.contains(name)) {
                m_met.insert(name);
                isAccepted = true;
            }
        }
        return isAccepted;
    }

    void refuseUnmet() const
    {
        QStringList offered(m_offered.begin(), m_offered.end());
        std::ranges::sort(offered, naturalLess);
        for (const QString& wanted : m_wanted) {
            if (!m_met.contains(wanted))
                throw Error(u"the input has no %1 \"%2\"; %3"_s.arg(
                    m_noun, wanted,
                    offered.isEmpty() ? u"it has none at all"_s : u"choose from "_s + listText(offered, 40)));
        }
    }

private:
    QString m_noun;
    QStringList m_wanted;
    std::set<QString> m_offered;
    std::set<QString> m_met;
};

/// Copies of one device differ a little by chance, so the first counts unless it is clearly poorer.
bool isBetterCopy(const Sampler& copy, const Sampler& first)
{
    const auto measuredSeconds = [](const Sampler& sampler) {
        const auto hasReading = [&](SeriesRole role) {
            const Series* series = sampler.findSeries(role);
            return series && series->isEverPositive();
        };
        return hasReading(SeriesRole::Energy) || hasReading(SeriesRole::Power)
                   ? sampler.times.back() - sampler.times.front()
                   : 0;
    };
    return measuredSeconds(copy) > 1.05 * measuredSeconds(first);
}

void doubtCopy(Run& run, Sampler& copy, const Sampler& counted, qint64& doubted)
{
    constexpr double mostDifference = 0.1;
    if (copy.times.empty() || counted.times.empty())
        return;
    const std::optional<double> watts = usualWatts(copy, sharedTime(copy, counted));
    const std::optional<double> usual = usualWatts(counted, sharedTime(copy, counted));
    copy.differsFromItsCopy = watts && usual && std::abs(*watts - *usual) > mostDifference * std::min(*watts, *usual);
    if (copy.differsFromItsCopy && doubted++ < 3)
        run.warnings.push_back(
            {WarningKind::RepeatedDevice, 0,
             u"%1 is left out of the energy as a copy of rank %2's, but draws %3 against %4; check --ranks-per-node, since they look like two devices"_s
                 .arg(copy.device.labelWithRank(), counted.device.rankText(), quantityText(watts, u"W"_s),
                      quantityText(usual, u"W"_s)),
             run.sources.size() == 1 ? run.sources.front().path : run.label});
}

void narrowTrace(IoTrace& trace, const std::vector<int>& wanted, Choice& ranks)
{
    const bool hasTimes = !trace.operations.empty();
    std::set<int> kept;
    for (const int rank : wanted) {
        if (rank < trace.rankCount && ranks.accepts({QString::number(rank)}))
            kept.insert(rank);
    }
    std::erase_if(trace.operations, [&](const IoOperation& operation) { return !kept.contains(operation.rank); });
    // What all ranks did to a shared file cannot be divided among them.
    std::set<IoLayer> shared;
    for (const IoRecord& record : trace.records) {
        if (!record.rank && !record.counts.isIdle())
            shared.insert(record.layer);
    }
    if (!shared.empty() && trace.rankCount > 1 && !hasTimes)
        throw Error(u"the log counts shared files only over all ranks; leave out --rank"_s);
    std::erase_if(trace.records, [&](const IoRecord& record) {
        return trace.rankCount > 1 && (shared.contains(record.layer) || !kept.contains(record.rank.value_or(-1)));
    });
}

} // namespace

std::vector<Run> mergeRanks(std::vector<std::vector<Run>> files)
{
    const size_t runCount = files.front().size();
    for (const std::vector<Run>& runs : files) {
        const Run& run = runs.front();
        if (run.samplers.empty() || run.io || !run.totals.empty())
            throw Error(run.sources.front().path, 0,
                        u"only recordings of devices can be merged as ranks; leave this file out"_s);
        if (runs.size() != runCount)
            throw Error(
                run.sources.front().path, 0,
                u"it holds %1 and %2 holds %3, so it is unclear which belong to one job; remove the earlier runs"_s.arg(
                    countText(std::ssize(runs), u"run"_s), files.front().front().sources.front().path,
                    QString::number(runCount)));
    }
    std::vector<Run> jobs;
    for (size_t index = 0; index < runCount; ++index) {
        std::vector<Run*> parts;
        parts.reserve(files.size());
        for (std::vector<Run>& runs : files)
            parts.push_back(&runs[index]);
        jobs.push_back(joinParts(parts));
    }
    return jobs;
}

void narrowRuns(std::vector<Run>& runs, const LoadOptions& options)
{
    if (runs.empty() || (options.metrics.isEmpty() && options.devices.isEmpty() && options.ranks.empty()))
        return;
    QStringList rankNames;
    for (const int rank : options.ranks)
        rankNames.append(QString::number(rank));
    Choice ranks(u"rank"_s, rankNames);
    Choice devices(u"device"_s, options.devices);
    Choice metrics(u"metric"_s, options.metrics);

    for (Run& run : runs) {
        std::erase_if(run.ranksWithoutSampler, [&](int rank) { return !ranks.accepts({QString::number(rank)}); });
        std::erase_if(run.samplers, [&](const Sampler& sampler) {
            const bool hasWantedRank =
                sampler.device.rank ? ranks.accepts({sampler.device.rankText()}) : options.ranks.empty();
            return !hasWantedRank || !devices.accepts({sampler.device.label(), sampler.device.name});
        });
        for (Sampler& sampler : run.samplers)
            std::erase_if(sampler.series, [&](const Series& series) {
                return !metrics.accepts({series.name(), series.group}) && !series.isFromFormula;
            });
        if (run.io && !options.ranks.empty())
            narrowTrace(*run.io, options.ranks, ranks);
    }
    for (const Choice* choice : {&ranks, &devices, &metrics})
        choice->refuseUnmet();
}

void releaseUnwanted(Sampler& sampler, const LoadOptions& options)
{
    const DeviceKey& device = sampler.device;
    // Which of two like-named devices this one is shows only later.
    const auto mayBeThis = [&](const QString& name) {
        return name == device.name || name.startsWith(device.name + u" #"_s);
    };
    if ((!options.ranks.empty() && std::ranges::find(options.ranks, device.rank) == options.ranks.end()) ||
        (!options.devices.isEmpty() && std::ranges::none_of(options.devices, mayBeThis))) {
        sampler.series.clear();
        sampler.expected = {};
        sampler.resumptions.clear();
        if (!sampler.times.empty())
            sampler.times = Values{sampler.times.back()};
    }
    for (Series& series : sampler.series) {
        if (!options.metrics.isEmpty() && options.formulas.isEmpty() && !options.metrics.contains(series.name()) &&
            !options.metrics.contains(series.group))
            series.values = Column();
    }
}

void assignNodes(Run& run, int ranksPerNode)
{
    if (ranksPerNode <= 0)
        return;
    std::map<std::tuple<QString, QString, int>, Sampler*> counted;
    for (Sampler& sampler : run.samplers) {
        if (!sampler.device.rank)
            continue;
        if (sampler.host.isEmpty())
            sampler.host = u"node %1"_s.arg(*sampler.device.rank / ranksPerNode);
        Sampler*& first = counted[{sampler.host, sampler.device.name, sampler.device.occurrence}];
        if (!first)
            first = &sampler;
        else if (isBetterCopy(sampler, *first))
            std::exchange(first, &sampler)->isDuplicate = true;
        else
            sampler.isDuplicate = true;
    }
    qint64 doubted = 0;
    for (Sampler& sampler : run.samplers) {
        if (sampler.device.rank && sampler.isDuplicate)
            doubtCopy(run, sampler, *counted[{sampler.host, sampler.device.name, sampler.device.occurrence}], doubted);
    }
}

} // namespace hws

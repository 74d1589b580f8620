#include "core/readers/hws/reruns.h"

#include <QSet>

#include <map>
#include <set>

namespace hws {
namespace {

/// From the start of sampling to its end, in seconds since 1970.
std::optional<Range> wallClockRange(const Sampler& sampler)
{
    if (!sampler.originNs)
        return std::nullopt;
    Range range{0, sampler.times.empty() ? 0 : sampler.times.back()};
    for (const Event& event : sampler.events) {
        if (event.role == EventRole::Started)
            range.low = event.time;
        if (event.role != EventRole::User)
            range.high = std::max(range.high, event.time);
    }
    return range.shifted(static_cast<double>(*sampler.originNs) * 1e-9);
}

class RunUnderway
{
public:
    bool isFollowedBy(const Document& document) const
    {
        if (m_run.samplers.empty() && m_ranks.empty())
            return false;
        // A PLSSVM run with MPI has a rank in every document, and one without has a single document.
        if (document.isWholeRank && !m_ranks.empty())
            return m_ranks.contains(document.rank) || m_ranks.contains(std::nullopt) || !document.rank;
        if (document.samplers.empty())
            return false;
        const Sampler& sampler = document.samplers.front();
        const std::optional<Range> range = wallClockRange(sampler);
        if (!range || !m_wallClock)
            return m_wasOverrun;
        // Files that were joined newest first repeat a device that had already stopped.
        return range->low > m_wallClock->high ||
               (range->high < m_wallClock->low && m_deviceCounts.contains(sampler.device));
    }

    void add(Document document)
    {
        m_wasOverrun = document.wasOverrun;
        if (document.isWholeRank)
            m_ranks.insert(document.rank);
        if (document.rank && document.samplers.empty() && document.warnings.empty())
            m_run.ranksWithoutSampler.push_back(*document.rank);
        std::ranges::move(document.warnings, std::back_inserter(m_run.warnings));
        for (Fact& fact : document.facts) {
            // Every rank repeats the facts of the job.
            const qsizetype known = m_factTexts.size();
            m_factTexts.insert(fact.group + u'\n' + fact.name + u'\n' + fact.value);
            if (m_factTexts.size() > known)
                m_run.facts.push_back(std::move(fact));
        }
        for (Sampler& sampler : document.samplers)
            addSampler(std::move(sampler), document.isWholeRank);
    }

    Run take() { return std::exchange(*this, {}).m_run; }

private:
    void addSampler(Sampler sampler, bool isInWholeRank)
    {
        const std::optional<Range> range = wallClockRange(sampler);
        const int occurrence = ++m_deviceCounts[sampler.device];
        sampler.device.occurrence = occurrence;
        if (occurrence > 1 && !isInWholeRank && (!range || !m_wallClock) && !sampler.times.empty())
            m_run.warnings.push_back(
                {WarningKind::PossibleRerun, sampler.line,
                 u"%1 appears again, and no start_time tells whether it is a rerun; it is counted as another device, so split the file if it is one"_s
                     .arg(sampler.device.name)});
        if (range)
            m_wallClock = m_wallClock ? m_wallClock->united(*range) : *range;
        m_run.samplers.push_back(std::move(sampler));
    }

    Run m_run{.kind = u"hws"_s};
    std::optional<Range> m_wallClock;
    std::set<std::optional<int>> m_ranks;
    std::map<DeviceKey, int> m_deviceCounts;
    QSet<QString> m_factTexts;
    bool m_wasOverrun = false;
};

} // namespace

std::vector<Run> splitIntoRuns(std::vector<Document> documents)
{
    std::vector<Run> runs;
    RunUnderway underway;
    for (Document& document : documents) {
        if (underway.isFollowedBy(document))
            runs.push_back(underway.take());
        underway.add(std::move(document));
    }
    runs.push_back(underway.take());
    return runs;
}

} // namespace hws

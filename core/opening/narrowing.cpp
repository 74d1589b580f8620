#include "core/opening/narrowing.h"

#include "core/model/device_name.h"

#include <set>

namespace hws {
namespace {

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
            // The figures of the program's log are of no device.
            if (run.programLog && sampler.isDerived && !devices.accepts({sampler.device.name}))
                return false;
            const bool hasWantedRank =
                sampler.device.rank ? ranks.accepts({sampler.device.rankText()}) : options.ranks.empty();
            return !hasWantedRank || !devices.accepts({sampler.device.label(), sampler.device.name, deviceName(sampler),
                                                       bareDeviceName(sampler)});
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
    // Which of two like-named devices this one is, and which number a GPU is shown with, shows only later.
    const auto mayBeThis = [&](const QString& name) {
        return name == device.name || name.startsWith(device.name + u" #"_s) ||
               name.contains(plainNameInRecord(sampler)) ||
               (!sampler.hardware.title.isEmpty() && name.contains(sampler.hardware.title.section(u' ', 0, 0)));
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

} // namespace hws

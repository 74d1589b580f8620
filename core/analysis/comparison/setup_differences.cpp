#include "core/analysis/comparison/setup_differences.h"

#include <functional>
#include <set>

namespace hws {
namespace {

using Describe = std::function<QStringList(const ComparedSide::Member&)>;

Describe samplerFacts(FactRole role)
{
    return [role](const ComparedSide::Member& member) {
        QStringList texts;
        for (const Sampler& sampler : member.run->samplers) {
            if (const Fact* fact = findFact(sampler.facts, role))
                texts.append(fact->text());
        }
        return texts;
    };
}

Describe runFact(FactRole role)
{
    return [role](const ComparedSide::Member& member) {
        const Fact* fact = findFact(member.run->facts, role);
        return fact && !fact->value.isEmpty() ? QStringList{fact->text()} : QStringList();
    };
}

QStringList devicesWithEnergy(const ComparedSide::Member& member)
{
    const qint64 count = member.summary->devicesInEnergy();
    return count == 0 ? QStringList()
                      : QStringList{u"%1 (%2)"_s.arg(QString::number(count), member.summary->energyScope)};
}

} // namespace

std::vector<SetupDifference> setupDifferences(const std::vector<ComparedSide>& sides)
{
    const std::vector<std::pair<QString, Describe>> aspects{
        {u"Device model"_s, samplerFacts(FactRole::Model)},
        {u"Power limit"_s, samplerFacts(FactRole::PowerLimit)},
        {u"Sampling interval"_s, samplerFacts(FactRole::SamplingInterval)},
        {u"Devices in the energy"_s, devicesWithEnergy},
        {u"CPU"_s, runFact(FactRole::Cpu)},
        {u"Logical cores"_s, runFact(FactRole::LogicalCores)},
        {u"GPU"_s, runFact(FactRole::Gpu)},
    };
    std::vector<SetupDifference> differences;
    for (const auto& [name, describe] : aspects) {
        const auto distinct = [](QStringList texts) {
            std::ranges::sort(texts, naturalLess);
            texts.removeDuplicates();
            return texts.isEmpty() ? dash() : texts.join(u", "_s);
        };
        SetupDifference difference{name};
        std::set<QString> ofAnyRun;
        for (const ComparedSide& side : sides) {
            QStringList ofSide;
            for (const ComparedSide::Member& member : side.members) {
                const QStringList texts = describe(member);
                ofAnyRun.insert(distinct(texts));
                ofSide += texts;
            }
            difference.values.append(distinct(ofSide));
        }
        if (ofAnyRun.size() > 1)
            differences.push_back(std::move(difference));
    }
    return differences;
}

} // namespace hws

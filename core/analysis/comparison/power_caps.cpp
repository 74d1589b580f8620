#include "core/analysis/comparison/power_caps.h"

#include "core/readers/failed_power.h"

#include <QRegularExpression>

#include <map>

namespace hws {
namespace {

const Sampler* firstWithCap(const Run& run)
{
    const auto found =
        std::ranges::find_if(run.samplers, [](const Sampler& each) { return powerLimitOf(each).has_value(); });
    return found == run.samplers.end() ? nullptr : &*found;
}

QString modelWithCap(const Run& run)
{
    const Sampler* sampler = firstWithCap(run);
    const Fact* model = sampler ? findFact(sampler->facts, FactRole::Model) : nullptr;
    return model ? model->value : QString();
}

} // namespace

std::optional<double> powerCapOf(const Run& run)
{
    const Sampler* sampler = firstWithCap(run);
    return sampler ? powerLimitOf(*sampler) : std::nullopt;
}

bool namesPowerCap(const QString& name)
{
    static const QRegularExpression cap(uR"(\d{2} ?w(atts?)?(?![a-z])|(?<![a-z])((power)?[-_ ]?cap|pl)[-_= ]?\d{2})"_s,
                                        QRegularExpression::CaseInsensitiveOption);
    return name.contains(cap);
}

void markIntendedCaps(std::vector<OpenRun>& runs)
{
    constexpr size_t fewestOfSweep = 3;
    if (runs.size() < 2)
        return;
    std::map<QString, std::set<double>> capsOfModels;
    for (const OpenRun& open : runs) {
        if (const std::optional<double> cap = powerCapOf(*open.run))
            capsOfModels[modelWithCap(*open.run)].insert(*cap);
    }
    for (OpenRun& open : runs) {
        open.isCappedOnPurpose = namesPowerCap(open.run->label) || namesPowerCap(open.setting);
        if (const std::optional<double> cap = powerCapOf(*open.run)) {
            const std::set<double>& caps = capsOfModels[modelWithCap(*open.run)];
            open.isCappedOnPurpose |= caps.size() >= fewestOfSweep || *cap < *caps.rbegin();
        }
    }
}

} // namespace hws

#include "core/model/ledger.h"

#include <functional>
#include <numeric>

namespace hws {

QString ledgerPartKey(LedgerPart part)
{
    static const QStringList keys{u"work"_s,      u"unused"_s, u"start_up"_s, u"stall"_s,
                                  u"imbalance"_s, u"tail"_s,   u"other"_s};
    return keys.at(qsizetype(part));
}

std::vector<LedgerPart> Ledger::parts() const
{
    std::vector<LedgerPart> found;
    std::ranges::copy_if(ledgerParts, std::back_inserter(found),
                         [&](LedgerPart part) { return (*this)[part].joules > 0; });
    return found;
}

double Ledger::joules() const
{
    return std::accumulate(entries.begin(), entries.end(), 0.0,
                           [](double sum, const Entry& entry) { return sum + entry.joules; });
}

std::optional<double> Ledger::wastedJoules() const
{
    if (isEmpty())
        return std::nullopt;
    double wasted = 0;
    for (const LedgerPart part : ledgerParts)
        wasted += isWaste(part) ? (*this)[part].joules : 0;
    return wasted;
}

std::optional<double> Ledger::wastedPercent() const
{
    const std::optional<double> wasted = wastedJoules();
    return wasted ? std::optional(100 * *wasted / joules()) : std::nullopt;
}

std::vector<LedgerPart> Ledger::wasteByEnergy() const
{
    std::vector<LedgerPart> waste = parts();
    std::erase_if(waste, std::not_fn(isWaste));
    std::ranges::stable_sort(waste, std::greater(), [&](LedgerPart part) { return (*this)[part].joules; });
    return waste;
}

std::vector<size_t> Ledger::unusedSamplers() const
{
    std::vector<size_t> unused;
    for (const Device& device : devices) {
        if (device.isUnused)
            unused.push_back(device.sampler);
    }
    return unused;
}

void Ledger::dropStretches()
{
    timeline = std::vector<Stretch>();
    for (Device& device : devices)
        device.stretches = std::vector<Stretch>();
}

} // namespace hws

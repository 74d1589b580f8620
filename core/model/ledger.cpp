#include "core/model/ledger.h"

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

} // namespace hws

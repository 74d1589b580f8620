#include "core/workspace/tracks/ledger_lanes.h"

#include "core/workspace/charts/palette.h"

namespace hws {

QString partTitle(const Ledger& ledger, LedgerPart part)
{
    // GPUs that rest beside working ones may run unrelated jobs.
    if (part == LedgerPart::Imbalance && ledger[part].waitsFor.empty() && !ledger[part].isMostlyWaiting())
        return u"Idle beside others"_s;
    if (part == LedgerPart::StartUp && ledger.isOfRange)
        return u"Before the first work"_s;
    static const QStringList titles{
        u"Work"_s, u"Unused"_s, u"Start-up"_s, u"Stalls"_s, u"Imbalance"_s, u"After the last work"_s, u"Not judged"_s};
    return titles.at(qsizetype(part));
}

QString partColor(LedgerPart part)
{
    constexpr std::array styles{2, 3, 5, 4, 1, 6};
    if (part == LedgerPart::Stall)
        return alarmColor();
    return part == LedgerPart::Other ? neutralColor() : seriesColor(styles.at(size_t(part)));
}

double ledgerOffset(const OpenRun& run, const TimeAxis& axis)
{
    return axis.offset(run.run->samplers[run.summary->ledger.devices.front().sampler]);
}

Lane ledgerLane(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run, std::optional<size_t> sampler)
{
    const Ledger& ledger = run.summary->ledger;
    Lane lane{.run = size_t(&run - workspace.runs.data())};
    const auto device = std::ranges::lower_bound(ledger.devices, sampler.value_or(0), {}, &Ledger::Device::sampler);
    if (device == ledger.devices.end() || (sampler && device->sampler != sampler))
        return lane;
    const double offset = axis.offset(run.run->samplers[device->sampler]);
    for (const auto& [time, part, waits] : sampler ? device->stretches : ledger.timeline) {
        QString name = part == LedgerPart::Stall ? u"Stall"_s : partTitle(ledger, part);
        if (sampler && (part == LedgerPart::Stall || part == LedgerPart::Imbalance))
            name = waits ? u"Waits"_s : u"Rests"_s;
        lane.stretches.push_back({time.shifted(offset), name, partColor(part), isWaste(part)});
    }
    return lane;
}

} // namespace hws

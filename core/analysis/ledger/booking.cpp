#include "core/analysis/ledger/booking.h"

#include "core/analysis/ledger/causes.h"
#include "core/analysis/ledger/waiting.h"
#include "core/analysis/phases.h"
#include "core/model/parallel.h"

#include <QHash>
#include <QSet>

#include <cmath>

namespace hws {
namespace {

bool everWorks(const ActiveDevice& device)
{
    return std::ranges::count(device.activities, Activity::Works) > 0;
}

std::vector<SlotTally> tallySlots(const std::vector<const ActiveDevice*>& used, const SlotClock& clock)
{
    std::vector<SlotTally> tallies(clock.slotCount());
    for (const ActiveDevice* device : used) {
        for (size_t slot = 0; slot < device->size(); ++slot) {
            SlotTally& tally = tallies[device->firstSlot + slot];
            tally.resting += int(device->activities[slot] == Activity::Rests);
            tally.waiting += int(device->activities[slot] == Activity::Waits);
            tally.working += int(device->activities[slot] == Activity::Works);
        }
    }
    for (SlotTally& tally : tallies)
        tally.part = tally.resting + tally.waiting > 0 ? LedgerPart::Imbalance : LedgerPart::Work;
    const auto hasNoWork = [](const SlotTally& tally) { return tally.working == 0; };
    forEachStretchOf(tallies, hasNoWork, [&](size_t first, size_t end) {
        LedgerPart part = LedgerPart::Stall;
        if (used.empty())
            part = LedgerPart::Unused;
        else if (first == 0)
            part = LedgerPart::StartUp;
        else if (end == tallies.size())
            part = LedgerPart::Tail;
        else if (end - first < clock.slotsFor(2))
            return;
        for (SlotTally& tally : std::span(tallies).subspan(first, end - first))
            tally.part = used.empty() || tally.resting + tally.waiting > 0 ? part : LedgerPart::Other;
    });
    return tallies;
}

/// Devices begin and end a stall a moment apart, which is no imbalance.
void mergeRaggedEdges(std::vector<SlotTally>& tallies, const SlotClock& clock)
{
    const auto isImbalance = [](const SlotTally& tally) { return tally.part == LedgerPart::Imbalance; };
    forEachStretchOf(tallies, isImbalance, [&](size_t first, size_t end) {
        if (end - first >= std::max<size_t>(clock.slotsFor(2), 2))
            return;
        if (first > 0 && isWaste(tallies[first - 1].part))
            tallies[first].part = tallies[first - 1].part;
        else if (end < tallies.size() && isWaste(tallies[end].part))
            tallies[first].part = tallies[end].part;
    });
}

std::vector<LedgerPart> partsOfDevice(const ActiveDevice& device, const std::vector<SlotTally>& tallies)
{
    const bool isUsed = everWorks(device);
    std::vector<LedgerPart> parts(device.size(), LedgerPart::Other);
    for (size_t slot = 0; slot < parts.size(); ++slot) {
        if (device.activities[slot] == Activity::Works)
            parts[slot] = LedgerPart::Work;
        else if (device.activities[slot] != Activity::Unknown)
            parts[slot] = isUsed ? tallies[device.firstSlot + slot].part : LedgerPart::Unused;
    }
    return parts;
}

/// Calls visit(first, end) for each stretch of one part.
template <typename Visit>
void forEachPart(const std::vector<LedgerPart>& parts, Visit visit)
{
    for (size_t first = 0, end = 0; first < parts.size(); first = end) {
        while (end < parts.size() && parts[end] == parts[first])
            ++end;
        visit(first, end);
    }
}

/// A phase, or a span.
using PhaseKey = std::pair<QString, bool>;

/// One device's share of a ledger.
class DeviceBook
{
public:
    DeviceBook(const Sampler& sampler, const ActiveDevice& device, const SlotClock& clock)
        : m_sampler(sampler)
        , m_device(device)
        , m_clock(clock)
        , m_sampled(*sampler.sampledRange())
    {
    }

    void book(const std::vector<SlotTally>& tallies, double totalJoules)
    {
        const std::vector<LedgerPart> parts = partsOfDevice(m_device, tallies);
        record = {.sampler = m_device.sampler, .isUnused = !everWorks(m_device)};
        forEachPart(parts, [&](size_t first, size_t end) {
            const Range time = timeOf(first, end);
            Ledger::Entry& entry = entries[size_t(parts[first])];
            double waiting = 0;
            for (size_t slot = first; slot < end; ++slot) {
                entry.joules += m_device.joules[slot];
                waiting += m_device.activities[slot] == Activity::Waits ? timeOf(slot, slot + 1).span() : 0;
            }
            entry.deviceSeconds += time.span();
            entry.waitingSeconds += waiting;
            record.stretches.push_back({time, parts[first], waiting > time.span() / 2});
        });
        // The slots are rounded, and the parts must add up exactly.
        for (const Ledger::Entry& entry : entries)
            totalJoules -= entry.joules;
        std::ranges::max_element(entries, {}, &Ledger::Entry::joules)->joules += totalJoules;
        if (!m_sampler.events.empty() || !m_sampler.spans.empty())
            bookPhases(parts);
    }

    Ledger::Device record;
    decltype(Ledger::entries) entries;
    QHash<PhaseKey, double> wasteOfPhases;

private:
    /// The slots count from the device's first.
    Range timeOf(size_t first, size_t end) const
    {
        const auto startOf = [&](size_t slot) {
            return std::clamp(m_clock.startOfSlot(m_device.firstSlot + slot, m_device.sampler), m_sampled.low,
                              m_sampled.high);
        };
        return {startOf(first), startOf(end)};
    }

    void bookPhases(const std::vector<LedgerPart>& parts)
    {
        const auto slotAt = [&](double time) { return m_clock.slotOf(time, m_device.sampler) - m_device.firstSlot; };
        for (const PhaseStretch& stretch : phaseStretches(m_sampler)) {
            double& waste = wasteOfPhases[{stretch.name, stretch.isSpan}];
            for (size_t slot = slotAt(stretch.range.low), last = slotAt(stretch.range.high); slot <= last; ++slot) {
                if (const Range time = timeOf(slot, slot + 1); isWaste(parts[slot]) && time.span() > 0)
                    waste += m_device.joules[slot] * std::max(0.0, time.overlap(stretch.range)) / time.span();
            }
        }
    }

    const Sampler& m_sampler;
    const ActiveDevice& m_device;
    const SlotClock& m_clock;
    Range m_sampled;
};

void addTimeline(Ledger& ledger, const Run& run, const std::vector<SlotTally>& tallies, const SlotClock& clock)
{
    const size_t leader = ledger.devices.front().sampler;
    Range whole = *run.samplers[leader].sampledRange();
    for (const Ledger::Device& device : ledger.devices) {
        const double toLeader = clock.startOfSlot(0, leader) - clock.startOfSlot(0, device.sampler);
        whole = whole.united(run.samplers[device.sampler].sampledRange()->shifted(toLeader));
    }
    std::vector<LedgerPart> parts(tallies.size());
    std::ranges::transform(tallies, parts.begin(), &SlotTally::part);
    forEachPart(parts, [&](size_t first, size_t end) {
        const Range time{std::max(whole.low, clock.startOfSlot(first, leader)),
                         std::min(whole.high, clock.startOfSlot(end, leader))};
        if (time.span() <= 0)
            return;
        ledger.timeline.push_back({time, parts[first]});
        Ledger::Entry& entry = ledger[parts[first]];
        entry.extent = entry.count == 0 ? time : entry.extent.united(time);
        entry.longest = std::ranges::max(entry.longest, time, {}, &Range::span);
        entry.count += 1;
        entry.seconds += time.span();
    });
    ledger[LedgerPart::Work].count = std::max<qint64>(ledger[LedgerPart::Work].count, 1);
    // A GPU between jobs has a sampler for each time that it was free.
    QSet<QString> unused;
    for (const Ledger::Device& device : ledger.devices) {
        if (const QString& serial = run.samplers[device.sampler].hardware.serial; device.isUnused)
            unused.insert(serial.startsWith(u"GPU-") ? serial : QString::number(device.sampler));
    }
    ledger[LedgerPart::Unused].count = unused.size();
}

void addWasteOfPhases(RunSummary& summary, const std::vector<DeviceBook>& books)
{
    QHash<PhaseKey, double> waste;
    for (const DeviceBook& book : books) {
        for (auto phase = book.wasteOfPhases.cbegin(); phase != book.wasteOfPhases.cend(); ++phase)
            waste[phase.key()] += *phase;
    }
    for (const bool ofSpans : {false, true}) {
        for (Phase& phase : ofSpans ? summary.spans : summary.phases) {
            // A slot's joules are spread evenly over it, so a short phase may be given more than it has.
            if (phase.energy)
                phase.waste = std::min(waste.value({phase.name, ofSpans}), *phase.energy);
        }
    }
    if (summary.phases.size() == 1)
        summary.phases.front().waste = summary.ledger.wastedJoules();
}

/// A GPU within a node's meter is not added to the energy, but is a part of it all the same.
void keepThoseInEnergy(std::vector<SlottedDevice>& devices, const Run& run, const RunSummary& summary)
{
    std::erase_if(devices, [&](const SlottedDevice& device) {
        return device.size() == 0 ||
               (!summary.samplers[device.sampler].isCounted && run.samplers[device.sampler].hardware.partOf.isEmpty());
    });
}

QString whyNoDeviceIsJudged(const Run& run, bool hadSamples)
{
    if (hadSamples)
        return u"no utilisation was recorded, and the power shows no clear rest and work"_s;
    const bool hasPower = std::ranges::any_of(
        run.samplers, [](const Sampler& each) { return each.hardware.kind == DeviceKind::Gpu && meterOf(each); });
    return hasPower ? u"that takes at least ten readings over four seconds"_s : u"their power was not recorded"_s;
}

} // namespace

void bookLedger(const Run& run, RunSummary& summary, std::vector<SlottedDevice> devices, const SlotClock& clock)
{
    Ledger& ledger = summary.ledger;
    ledger.kind = clock.kind();
    ledger.slotSeconds = clock.width();
    if (summary.energy.value_or(0) <= 0 || !std::isfinite(*summary.energy))
        return;
    keepThoseInEnergy(devices, run, summary);
    const bool hasSamples = !devices.empty();
    const std::vector<ActiveDevice> judged = judgeActivity(run, std::move(devices), clock);
    double unjudgedJoules = *summary.energy;
    qint64 unjudgedDevices = summary.devicesInEnergy();
    std::vector<const ActiveDevice*> used;
    std::vector<DeviceBook> books;
    for (const ActiveDevice& device : judged) {
        unjudgedJoules -= *summary.samplers[device.sampler].energy;
        unjudgedDevices -= int(summary.samplers[device.sampler].isCounted);
        if (everWorks(device))
            used.push_back(&device);
        books.emplace_back(run.samplers[device.sampler], device, clock);
    }
    const bool isRoundingAlone = std::abs(unjudgedJoules) < 1e-9 * *summary.energy;
    if (judged.empty() || (unjudgedJoules < 0 && !isRoundingAlone)) {
        if (clock.kind() == DeviceKind::Gpu)
            ledger.whyEmpty = judged.empty() ? whyNoDeviceIsJudged(run, hasSamples)
                                             : u"they read more than the meter that contains them"_s;
        return;
    }

    std::vector<SlotTally> tallies = tallySlots(used, clock);
    mergeRaggedEdges(tallies, clock);
    parallelFor(books.size(),
                [&](size_t index) { books[index].book(tallies, *summary.samplers[judged[index].sampler].energy); });
    for (DeviceBook& book : books) {
        for (size_t part = 0; part < ledgerParts.size(); ++part) {
            ledger.entries[part].joules += book.entries[part].joules;
            ledger.entries[part].deviceSeconds += book.entries[part].deviceSeconds;
            ledger.entries[part].waitingSeconds += book.entries[part].waitingSeconds;
        }
        ledger.devices.push_back(std::move(book.record));
    }
    for (const ActiveDevice& device : judged)
        ledger.restingWatts = std::max(ledger.restingWatts, device.restingWatts);
    addTimeline(ledger, run, tallies, clock);
    ledger[LedgerPart::Other].joules += isRoundingAlone ? 0 : unjudgedJoules;
    ledger[LedgerPart::Other].count = unjudgedDevices;
    findWaitedFor(ledger, used, tallies);
    findCauses(ledger, run);
    addWasteOfPhases(summary, books);
}

void extendLedger(RunSummary& summary, const RunSummary& before, const RunSummary& after)
{
    Ledger& ledger = summary.ledger;
    if (ledger.isEmpty())
        return;
    double longest = 0;
    for (Ledger::Device& device : ledger.devices) {
        const SamplerSummary& then = before.samplers[device.sampler];
        const SamplerSummary& now = after.samplers[device.sampler];
        const double seconds = now.duration.value_or(0) - then.duration.value_or(0);
        Ledger::Stretch& last = device.stretches.back();
        last.time.high += seconds;
        ledger[last.part].deviceSeconds += seconds;
        ledger[last.part].joules += now.energy.value_or(0) - then.energy.value_or(0);
        longest = std::max(longest, seconds);
    }
    ledger.timeline.back().time.high += longest;
    ledger[ledger.timeline.back().part].seconds += longest;
    if (Ledger::Entry& other = ledger[LedgerPart::Other]; other.count > 0)
        other.joules += summary.energy.value_or(0) - ledger.joules();
}

} // namespace hws

#include "core/opening/join/shared_devices.h"

#include <cmath>

namespace hws {
namespace {

using Samplers = std::vector<Sampler*>;

bool mayCount(const Sampler& sampler)
{
    return !sampler.isDerived && !sampler.isDuplicate && !sampler.hardware.isDetail() && !sampler.times.empty();
}

bool differ(const QString& one, const QString& other)
{
    return !one.isEmpty() && !other.isEmpty() && one != other;
}

bool mayShareNode(const Sampler& one, const Sampler& other)
{
    return !differ(one.host, other.host) && sharedTime(one, other).span() > 0;
}

bool mayBeSame(const Sampler& one, const Sampler& other)
{
    const Hardware& first = one.hardware;
    const Hardware& second = other.hardware;
    if (first.kind != second.kind || !mayShareNode(one, other))
        return false;
    if (!first.serial.isEmpty() && !second.serial.isEmpty())
        return first.serial == second.serial;
    if (first.kind == DeviceKind::Other)
        return one.device.name == other.device.name;
    return (first.kind == DeviceKind::Node || !differ(first.vendor, second.vendor)) &&
           (!first.index || !second.index || first.index == second.index);
}

/// Greater for the recording that should count.
auto merit(const Sampler& sampler, const Samplers& ofItsPart, Range shared)
{
    const Series* counter = sampler.findSeries(SeriesRole::Energy);
    const Series* meter = counter ? counter : sampler.findSeries(SeriesRole::Power);
    const bool hasReading = meter && meter->isEverPositive();
    const auto alike =
        std::ranges::count(ofItsPart, sampler.hardware.kind, [](const Sampler* each) { return each->hardware.kind; });
    // Of two meters of a node, the higher reading wins: a meter at the wall measures all that the BMC does, and more.
    const double watts = sampler.hardware.kind == DeviceKind::Node ? usualWatts(sampler, shared).value_or(0) : 0;
    const bool reachesFurther = sampler.sampledRange()->span() > 1.1 * shared.span();
    return std::tuple(hasReading, alike, reachesFurther, meter && meter->estimateNote.isEmpty(), watts,
                      counter != nullptr);
}

void doubtPart(Run& part, const QString& message)
{
    part.warnings.push_back({WarningKind::RepeatedDevice, 0, message, part.sources.front().path});
    part.statedCompleteness.doubtEnergy(message);
}

void markCopies(const Samplers& earlier, const Samplers& later, Run& laterPart)
{
    std::vector<bool> isPaired(earlier.size());
    for (Sampler* one : later) {
        for (size_t index = 0; index < earlier.size(); ++index) {
            Sampler* other = earlier[index];
            if (isPaired[index] || !mayBeSame(*one, *other))
                continue;
            const Range shared = sharedTime(*one, *other);
            const std::optional<double> watts = usualWatts(*one, shared);
            const std::optional<double> otherWatts = usualWatts(*other, shared);
            const bool isLaterBetter = merit(*one, later, shared) > merit(*other, earlier, shared);
            const bool isOneOfSeveral =
                std::get<1>(merit(*one, later, shared)) != std::get<1>(merit(*other, earlier, shared));
            if (watts && otherWatts && !isOneOfSeveral &&
                std::abs(*watts - *otherWatts) > 0.25 * std::max(*watts, *otherWatts))
                doubtPart(
                    laterPart,
                    u"%1 and %2 of another part count as one device, but draw %3 and %4; for logs of several nodes, use --merge"_s
                        .arg(one->device.label(), other->device.label(), quantityText(watts, u"W"_s),
                             quantityText(otherWatts, u"W"_s)));
            (isLaterBetter ? other : one)->isDuplicate = true;
            isPaired[index] = true;
            break;
        }
    }
}

Samplers countedOf(Run& part)
{
    Samplers samplers;
    for (Sampler& sampler : part.samplers) {
        if (mayCount(sampler))
            samplers.push_back(&sampler);
    }
    return samplers;
}

/// A meter that reads less than a device cannot contain it, whatever its name suggests.
void placeInsideNodes(Run& withMeters, Run& part)
{
    const Samplers meters = countedOf(withMeters);
    for (Sampler* device : countedOf(part)) {
        std::optional<double> watts;
        const Sampler* container = nullptr;
        for (const Sampler* meter : meters) {
            if (meter->hardware.kind != DeviceKind::Node || device->hardware.kind == DeviceKind::Node ||
                !mayShareNode(*meter, *device))
                continue;
            container = container ? container : meter;
            if (const std::optional<double> own = usualWatts(*meter, sharedTime(*meter, *device)))
                watts = watts.value_or(0) + *own;
        }
        if (!container)
            continue;
        if (watts && usualWatts(*device, sharedTime(*container, *device)) > *watts)
            withMeters.warnings.push_back(
                {WarningKind::RepeatedDevice, 0,
                 u"%1 reads less than %2, so it cannot be a meter of the whole node, and both are added up"_s.arg(
                     container->device.label(), device->device.label()),
                 withMeters.sources.front().path});
        else
            device->hardware.partOf = container->hardware.domain;
    }
}

} // namespace

void countSharedDevicesOnce(std::vector<Run>& parts)
{
    for (size_t later = 1; later < parts.size(); ++later) {
        for (size_t earlier = 0; earlier < later; ++earlier)
            markCopies(countedOf(parts[earlier]), countedOf(parts[later]), parts[later]);
    }
    for (Run& withMeters : parts) {
        for (Run& part : parts) {
            if (&part != &withMeters)
                placeInsideNodes(withMeters, part);
        }
    }
}

} // namespace hws

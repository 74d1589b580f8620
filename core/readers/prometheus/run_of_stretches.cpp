#include "core/readers/prometheus/run_of_stretches.h"

#include "core/model/parallel.h"
#include "core/readers/hws/vocabulary.h"
#include "core/readers/rows/counter_power.h"
#include "core/readers/rows/local_time.h"

#include <map>

namespace hws::prometheus {
namespace {

void finishSampler(Sampler& sampler, double originMs, std::vector<Warning>& warnings)
{
    sampler.facts.push_back({{}, u"start_time"_s, stampText(sampler.times.front() * 1000)});
    sampler.times = sampler.times.transformed([&](double time) { return (time - originMs) / 1000; });
    sampler.originNs = qint64(originMs) * 1'000'000;
    sampler.timeBase = {TimeBase::Kind::Utc, 0.001};
    if (const double step = usualStep(sampler.times); step > 0)
        sampler.facts.push_back(
            {{}, u"sampling_interval"_s, exactNumber(QString::number(step, 'g', 3).toDouble()), u"s"_s});
    declareMeaning(sampler, warnings);
    addPowerFromCounter(sampler);
}

void doubtRun(Run& run, WarningKind kind, const QString& problem, const QString& advice)
{
    if (run.statedCompleteness.energyDoubt.isEmpty())
        run.warnings.push_back(warningWithAdvice(kind, 0, problem, advice));
    run.statedCompleteness.doubtEnergy(problem);
}

/// A node may go by several names, so what looks like two may be one.
void countDevicesOnce(std::vector<Stretch>& stretches, Run& run)
{
    const QString advice = u"ask for the series of one exporter, or give them the same hostname label"_s;
    std::map<QString, QString> meterDomains;
    for (const Stretch& each : stretches) {
        if (const Hardware& hardware = each.sampler.hardware; hardware.kind == DeviceKind::Node && !hardware.isDetail())
            meterDomains[each.sampler.host] = hardware.domain;
    }
    std::map<DeviceKind, const Stretch*> firsts;
    for (Stretch& each : stretches) {
        Sampler& sampler = each.sampler;
        if (sampler.hardware.isDetail())
            continue;
        if (sampler.hardware.kind != DeviceKind::Node && meterDomains.contains(sampler.host)) {
            sampler.hardware.partOf = meterDomains.at(sampler.host);
            continue;
        }
        const QString& name = sampler.device.name;
        const Stretch& first = *firsts.try_emplace(sampler.hardware.kind, &each).first->second;
        if (!each.doubt.isEmpty())
            doubtRun(run, WarningKind::Estimate, name + u": "_s + each.doubt, {});
        if (sampler.hardware.kind != DeviceKind::Node && !meterDomains.empty())
            doubtRun(run, WarningKind::RepeatedDevice,
                     u"%1 is added to the meters of other nodes, though one of them may contain it"_s.arg(name),
                     advice);
        if (first.exporter != each.exporter &&
            (first.sampler.hardware.serial.isEmpty() || sampler.hardware.serial.isEmpty()))
            doubtRun(run, WarningKind::RepeatedDevice,
                     u"%1 and %2 come from different exporters, and may be one device"_s.arg(first.sampler.device.name,
                                                                                             name),
                     advice);
    }
}

} // namespace

Run runOf(RunDraft draft)
{
    Run run{.label = draft.label, .kind = u"prometheus"_s, .isOnOneClock = true};
    countDevicesOnce(draft.stretches, run);
    std::vector<std::vector<Warning>> warnings(draft.stretches.size());
    std::map<QString, int> counts;
    bool comesBack = false;
    run.samplers.reserve(draft.stretches.size());
    for (Stretch& stretch : draft.stretches) {
        Sampler& sampler = run.samplers.emplace_back(std::move(stretch.sampler));
        sampler.device.occurrence = ++counts[sampler.device.name];
        comesBack |= sampler.device.occurrence > 1 && sampler.hardware.kind == DeviceKind::Gpu;
    }
    parallelFor(warnings.size(),
                [&](size_t index) { finishSampler(run.samplers[index], draft.time.low, warnings[index]); });
    for (std::vector<Warning>& ofSampler : warnings)
        std::ranges::move(ofSampler, std::back_inserter(run.warnings));
    if (draft.witness && !comesBack)
        expectAllAlike(run.samplers, *draft.witness);
    return run;
}

} // namespace hws::prometheus

#include "tests/core/big_jobs/opened_runs.h"

#include "core/readers/hws/vocabulary.h"
#include "tests/support/recordings.h"

namespace hws::test {

std::vector<Run> runsIn(const QByteArray& contents)
{
    return runsOf(contents, u"input.txt"_s);
}

Sampler declared(Sampler sampler)
{
    std::vector<Warning> warnings;
    sampler.hardware = hwsHardware(sampler.device.name);
    declareMeaning(sampler, warnings);
    return sampler;
}

Sampler gpuDrawing(std::optional<int> rank, int index, const Values& watts)
{
    Sampler sampler{.device = {rank, u"gpu_nvidia_device_%1"_s.arg(index)}};
    sampler.times = eachSecond(watts.size());
    sampler.series.push_back(
        {.group = u"power"_s, .metric = u"power_usage"_s, .unit = u"W"_s, .values = Column(watts)});
    return declared(std::move(sampler));
}

bool isDoubted(const Run& run)
{
    return std::ranges::any_of(run.warnings, &Warning::losesData);
}

} // namespace hws::test

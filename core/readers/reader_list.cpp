#include "core/readers/darshan/darshan_reader.h"
#include "core/readers/hws/hws_reader.h"
#include "core/readers/perf/perf_reader.h"
#include "core/readers/pipeline/pipeline_reader.h"
#include "core/readers/reader.h"

#include <array>

namespace hws {
namespace {

template <std::vector<Run> (*Read)(Input&)>
std::vector<Run> untrimmed(Input& input, const TrimSampler& /*trim*/)
{
    return Read(input);
}

} // namespace

std::span<const Reader> readers()
{
    static constexpr std::array all{
        Reader{"an hws recording", isHwsRecording, readHwsRecording},
        Reader{"a pipeline profile", isPipelineProfile, untrimmed<readPipelineProfile>},
        Reader{"a Darshan log", isDarshanLog, untrimmed<readDarshanLog>},
        Reader{"its DXT text", isDarshanText, untrimmed<readDarshanText>},
        Reader{"a perf stat log", isPerfLog, untrimmed<readPerfLog>},
    };
    return all;
}

} // namespace hws

#include "core/readers/darshan/darshan_reader.h"
#include "core/readers/hws/hws_reader.h"
#include "core/readers/perf/perf_reader.h"
#include "core/readers/pipeline/pipeline_reader.h"
#include "core/readers/reader.h"

#include <array>

namespace hws {

std::span<const Reader> readers()
{
    static constexpr std::array all{
        Reader{"an hws recording", isHwsRecording, readHwsRecording},
        Reader{"a pipeline profile", isPipelineProfile, readPipelineProfile},
        Reader{"a Darshan log", isDarshanLog, readDarshanLog},
        Reader{"its DXT text", isDarshanText, readDarshanText},
        Reader{"a perf stat log", isPerfLog, readPerfLog},
    };
    return all;
}

} // namespace hws

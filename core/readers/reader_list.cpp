#include "core/readers/hws/hws_reader.h"
#include "core/readers/pipeline/pipeline_reader.h"
#include "core/readers/reader.h"

#include <array>

namespace hws {

std::span<const Reader> readers()
{
    static constexpr std::array all{
        Reader{"an hws recording", isHwsRecording, readHwsRecording},
        Reader{"a pipeline profile", isPipelineProfile, readPipelineProfile},
    };
    return all;
}

} // namespace hws

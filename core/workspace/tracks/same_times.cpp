#include "core/workspace/tracks/same_times.h"

namespace hws {
namespace {

bool arePackedAlike(const Chunk& one, const Chunk& other)
{
    const auto outline = [](const Chunk& chunk) {
        return std::tuple(chunk.form(), chunk.size(), chunk.first(), chunk.last(), chunk.step(), chunk.divisor());
    };
    if (outline(one) != outline(other) || one.form() == Chunk::Form::Plain)
        return false;
    for (size_t index = 0; one.form() == Chunk::Form::Scaled && index < one.frameCount(); ++index) {
        const Chunk::Frame own = one.frame(index);
        const Chunk::Frame others = other.frame(index);
        if (std::tie(own.base, own.slope, own.width) != std::tie(others.base, others.slope, others.width) ||
            (own.width > 0 && !std::ranges::equal(one.codes(index), other.codes(index))))
            return false;
    }
    return true;
}

} // namespace

bool haveSameTimes(const Curve& one, const Curve& other)
{
    return one.offset == other.offset &&
           std::ranges::equal(one.sampler->times.chunks(), other.sampler->times.chunks(), arePackedAlike);
}

} // namespace hws

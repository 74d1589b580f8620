#include "core/model/column.h"
#include <limits>

namespace hws {

static_assert(std::random_access_iterator<Column::Iterator>);

Column::Column(std::span<const double> values)
{
    *this = appended(values);
}

Column::Column(Values&& values)
{
    const Values taken = std::move(values);
    *this = appended(taken);
}

Column::Column(std::initializer_list<double> values)
    : Column(std::span(values.begin(), values.size()))
{
}

Column::Column(std::vector<Chunk> chunks)
    : m_size(chunks.empty() ? 0 : (chunks.size() - 1) * Chunk::capacity + chunks.back().size())
{
    if (m_size > 0)
        m_chunks = std::make_shared<const std::vector<Chunk>>(std::move(chunks));
}

void Column::decode(size_t first, std::span<double> values) const
{
    while (!values.empty()) {
        const size_t count = std::min(values.size(), Chunk::capacity - first % Chunk::capacity);
        (*m_chunks)[first / Chunk::capacity].decode(first % Chunk::capacity, values.first(count));
        values = values.subspan(count);
        first += count;
    }
}

Values Column::decoded(size_t first, size_t end) const
{
    Values values(end - first);
    decode(first, values);
    return values;
}

std::optional<Range> Column::extremes() const
{
    std::optional<Range> range;
    for (const Chunk& chunk : chunks())
        range = range.value_or(chunk.extremes()).united(chunk.extremes());
    return range && range->low <= range->high ? range : std::nullopt;
}

std::optional<std::pair<size_t, size_t>> Column::placesOfExtremes(size_t first, size_t end) const
{
    Range found{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    // Of the stretches that hold them.
    std::pair<size_t, size_t> starts;
    const auto stopAfter = [&](size_t start) { return std::min(end, (start / Chunk::capacity + 1) * Chunk::capacity); };
    for (size_t start = first; start < end; start = stopAfter(start)) {
        Range own = found;
        if (stopAfter(start) - start == Chunk::capacity)
            own = chunks()[start / Chunk::capacity].extremes();
        else
            std::ranges::for_each(decoded(start, stopAfter(start)),
                                  [&](double value) { own = own.united({value, value}); });
        starts = {own.low < found.low ? start : starts.first, own.high > found.high ? start : starts.second};
        found = found.united(own);
    }
    const auto placeOf = [&](double value, size_t start) {
        const Values values = decoded(start, stopAfter(start));
        return start + size_t(std::ranges::find(values, value) - values.begin());
    };
    if (found.low > found.high)
        return std::nullopt;
    return std::pair(placeOf(found.low, starts.first), placeOf(found.high, starts.second));
}

bool Column::hasGaps() const
{
    return std::ranges::any_of(chunks(), &Chunk::hasGaps);
}

Column Column::first(size_t count) const
{
    const std::span<const Chunk> full = chunks().first(count / Chunk::capacity);
    return Column(std::vector(full.begin(), full.end())).appended(decoded(full.size() * Chunk::capacity, count));
}

Column Column::appended(std::span<const double> values) const
{
    if (values.empty())
        return *this;
    const std::span<const Chunk> full = chunks().first(m_size / Chunk::capacity);
    Builder builder;
    builder.m_chunks.reserve((m_size + values.size() + Chunk::capacity - 1) / Chunk::capacity);
    builder.m_chunks.assign(full.begin(), full.end());
    builder.add(decoded(full.size() * Chunk::capacity, m_size));
    builder.add(values);
    return builder.finish();
}

Column Column::dividedBy(double divisor) const
{
    std::vector<Chunk> divided;
    divided.reserve(chunks().size());
    for (const Chunk& chunk : chunks())
        divided.push_back(chunk.dividedBy(divisor));
    return Column(std::move(divided));
}

void Column::Builder::add(std::span<const double> values)
{
    while (!values.empty()) {
        const std::span<const double> some = values.first(std::min(values.size(), room().size()));
        if (some.size() == Chunk::capacity) {
            m_chunks.emplace_back(some);
        } else {
            std::ranges::copy(some, room().begin());
            advance(some.size());
        }
        values = values.subspan(some.size());
    }
}

void Column::Builder::add(double value, size_t times)
{
    while (times > 0) {
        const size_t count = std::min(times, room().size());
        std::fill_n(room().begin(), count, value);
        advance(count);
        times -= count;
    }
}

void Column::Builder::advance(size_t count)
{
    m_pendingCount = (m_pendingCount + count) % Chunk::capacity;
    if (m_pendingCount == 0)
        m_chunks.emplace_back(m_pending);
}

Column Column::Builder::finish()
{
    if (m_pendingCount > 0)
        m_chunks.emplace_back(std::span(m_pending).first(m_pendingCount));
    m_chunks.shrink_to_fit();
    return Column(std::move(m_chunks));
}

void Column::Window::moveTo(size_t index) const
{
    constexpr size_t stepsBack = 8;
    m_first = index - std::min(index, stepsBack);
    m_count = std::min(m_values.size(), size() - m_first);
    m_column.decode(m_first, {m_values.data(), m_count});
}

} // namespace hws

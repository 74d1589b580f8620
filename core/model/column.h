#pragma once

#include "core/model/chunk.h"

#include <array>
#include <compare>
#include <iterator>
#include <optional>
#include <vector>

namespace hws {

/// Numbers that are being worked on.
using Values = std::vector<double>;

/// The times or the values of a recording, in about a byte each and without loss. It never changes, and copies share
/// it. One value costs some nanoseconds; forEachSample(), Window and decoded() are for many.
class Column
{
public:
    class Builder;
    class Iterator;
    class Window;
    using value_type = double;

    Column() = default;
    explicit Column(std::span<const double> values);
    /// Frees them.
    Column(Values&& values); // NOLINT(*-explicit-*)
    Column(std::initializer_list<double> values);

    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    double front() const { return m_chunks->front().first(); }
    double back() const { return m_chunks->back().last(); }
    double operator[](size_t index) const { return (*m_chunks)[index / Chunk::capacity][index % Chunk::capacity]; }
    Iterator begin() const;
    Iterator end() const;

    /// All but the last are full.
    std::span<const Chunk> chunks() const { return m_chunks ? std::span(*m_chunks) : std::span<const Chunk>(); }
    void decode(size_t first, std::span<double> values) const;
    Values decoded() const { return decoded(0, m_size); }
    Values decoded(size_t first, size_t end) const;

    /// The lowest and highest value that is no gap.
    std::optional<Range> extremes() const;
    /// Where those of the values from `first` up to `end` stand first.
    std::optional<std::pair<size_t, size_t>> placesOfExtremes(size_t first, size_t end) const;
    bool hasGaps() const;

    /// Both share the full chunks.
    Column first(size_t count) const;
    Column appended(std::span<const double> values) const;
    /// `transform` is called in the order of the values.
    template <typename Transform>
    Column transformed(Transform transform) const;
    /// By a whole number.
    Column dividedBy(double divisor) const;

    bool operator==(const Column& other) const { return decoded() == other.decoded(); }
    bool operator==(const Values& other) const { return decoded() == other; }

private:
    explicit Column(std::vector<Chunk> chunks);

    std::shared_ptr<const std::vector<Chunk>> m_chunks;
    size_t m_size = 0;
};

/// Packs numbers as they come, so that they are never all in memory as doubles.
class Column::Builder // NOLINT(*-member-init)
{
public:
    void add(std::span<const double> values);
    void add(double value, size_t times = 1);
    /// To write the next values in place. It is never empty.
    std::span<double> room() { return std::span(m_pending).subspan(m_pendingCount); }
    /// Takes the first `count` of the room, which is at least 1.
    void advance(size_t count);
    Column finish();

private:
    friend class Column;

    std::vector<Chunk> m_chunks;
    std::array<double, Chunk::capacity> m_pending;
    size_t m_pendingCount = 0;
};

template <typename Transform>
Column Column::transformed(Transform transform) const
{
    Builder builder;
    Values values;
    for (const Chunk& chunk : chunks()) {
        values.resize(chunk.size());
        chunk.decode(0, values);
        for (double& value : values)
            value = transform(value);
        builder.add(values);
    }
    return builder.finish();
}

class Column::Iterator
{
public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = double;
    using reference = double;
    using pointer = void;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const Column* column, difference_type index)
        : m_column(column)
        , m_index(index)
    {
    }

    double operator*() const { return (*m_column)[size_t(m_index)]; }
    double operator[](difference_type steps) const { return *(*this + steps); }
    Iterator& operator+=(difference_type steps) { return *this = *this + steps; }
    Iterator& operator-=(difference_type steps) { return *this += -steps; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return ++*this - 1; }
    Iterator operator--(int) { return --*this + 1; }
    Iterator operator+(difference_type steps) const { return {m_column, m_index + steps}; }
    Iterator operator-(difference_type steps) const { return *this + -steps; }
    friend Iterator operator+(difference_type steps, Iterator iterator) { return iterator + steps; }
    difference_type operator-(const Iterator& other) const { return m_index - other.m_index; }
    auto operator<=>(const Iterator&) const = default;

private:
    const Column* m_column = nullptr;
    difference_type m_index = 0;
};

inline Column::Iterator Column::begin() const
{
    return {this, 0};
}

inline Column::Iterator Column::end() const
{
    return {this, std::ptrdiff_t(m_size)};
}

/// Reads a column by index, quickly as long as that mostly rises.
class Column::Window
{
public:
    explicit Window(Column column)
        : m_column(std::move(column))
    {
    }

    size_t size() const { return m_column.size(); }
    double operator[](size_t index) const
    {
        if (index - m_first >= m_count) [[unlikely]]
            moveTo(index);
        return m_values[index - m_first];
    }

private:
    void moveTo(size_t index) const;

    Column m_column;
    mutable size_t m_first = 0;
    mutable size_t m_count = 0;
    mutable std::array<double, Chunk::capacity / 2> m_values{};
};

/// Calls visit(sample, time, value) from `first` up to `end`. It is inlined, so that the caller's sums stay in
/// registers.
template <typename Visit>
[[gnu::always_inline]] inline void forEachSample(const Column& times, const Column& values, size_t first, size_t end,
                                                 Visit visit)
{
    std::array<double, Chunk::capacity> someTimes;  // NOLINT(*-member-init)
    std::array<double, Chunk::capacity> someValues; // NOLINT(*-member-init)
    while (first < end) {
        const size_t count = std::min(end - first, Chunk::capacity - first % Chunk::capacity);
        times.decode(first, {someTimes.data(), count});
        values.decode(first, {someValues.data(), count});
        for (size_t index = 0; index < count; ++index)
            visit(first + index, someTimes[index], someValues[index]);
        first += count;
    }
}

} // namespace hws

#pragma once

#include <mutex>

namespace hws {

/// A result that is dear to work out, kept inside an object that is otherwise constant and that threads share. A copy
/// starts with the same result and is independent from then on.
template <typename Value>
class Memo
{
public:
    Memo() = default;
    Memo(const Memo& other)
        : m_value(other.copy())
    {
    }
    Memo& operator=(Memo other)
    {
        m_value = std::move(other.m_value);
        return *this;
    }

    /// Calls `work` with the value, which it may update, while other threads wait.
    template <typename Work>
    auto use(Work work) const
    {
        const std::scoped_lock lock(m_mutex);
        return work(m_value);
    }

private:
    Value copy() const
    {
        return use([](const Value& value) { return value; });
    }

    mutable std::mutex m_mutex;
    mutable Value m_value;
};

} // namespace hws

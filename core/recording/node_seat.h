#pragma once

#include "core/recording/process.h"

#include <optional>
#include <vector>

namespace hws {

/// How the tasks of a node agree on one that runs a logger for all. They meet at a socket that has no file, so a killed
/// task leaves nothing behind, and the folder's file system needs no locks.
class NodeSeat
{
public:
    /// Waits until we are the first of that name, or the first has answered.
    explicit NodeSeat(const QByteArray& name);

    /// Nothing where we are the first.
    const std::optional<QByteArray>& answer() const { return m_answer; }
    /// For the first: gives those that have come the answer, and returns whether any is still there.
    bool attend(const QByteArray& answer);

private:
    Descriptor m_socket;
    std::optional<QByteArray> m_answer;
    std::vector<Descriptor> m_guests;
};

} // namespace hws

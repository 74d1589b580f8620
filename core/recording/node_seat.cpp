#include "core/recording/node_seat.h"

#include <cstring>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace hws {
namespace {

/// Anyone on the node can reach a socket without a file.
bool isOfOurUser(const Descriptor& connection)
{
    ucred peer{};
    socklen_t size = sizeof peer;
    return getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

} // namespace

NodeSeat::NodeSeat(const QByteArray& name)
{
    sockaddr_un place{.sun_family = AF_UNIX};
    std::memcpy(&place.sun_path[1], name.constData(), std::min(size_t(name.size()), sizeof place.sun_path - 1));
    const auto* address = reinterpret_cast<const sockaddr*>(&place);
    // The first may not listen yet, or be about to leave.
    constexpr int attempts = 50;
    constexpr int patienceMs = 130'000;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        m_socket = Descriptor(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        if (bind(m_socket.get(), address, sizeof place) == 0 && listen(m_socket.get(), SOMAXCONN) == 0)
            return;
        if (connect(m_socket.get(), address, sizeof place) == 0) {
            if (!isOfOurUser(m_socket) || !becomesReadable(m_socket.get(), patienceMs))
                break;
            if (const QByteArray answer = readSome(m_socket.get()); !answer.isEmpty()) {
                m_answer = answer;
                return;
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    // A logger of our own does no harm, since opening counts each device once.
    m_socket = Descriptor();
}

bool NodeSeat::attend(const QByteArray& answer)
{
    while (becomesReadable(m_socket.get(), 0)) {
        Descriptor guest(accept4(m_socket.get(), nullptr, nullptr, SOCK_CLOEXEC));
        if (!guest)
            break;
        if (isOfOurUser(guest) && writeAll(guest.get(), answer) == 0)
            m_guests.push_back(std::move(guest));
    }
    // A guest says nothing, and only leaves.
    std::erase_if(m_guests, [](const Descriptor& guest) { return becomesReadable(guest.get(), 0); });
    return !m_guests.empty();
}

} // namespace hws

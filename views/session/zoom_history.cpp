#include "views/session/zoom_history.h"

namespace hws {

void ZoomHistory::push(ZoomState state, bool isGradual)
{
    constexpr qint64 gestureGapMs = 600;
    if (state == current())
        return;
    const bool continues =
        isGradual && m_sinceGradualChange.isValid() && !m_sinceGradualChange.hasExpired(gestureGapMs);
    m_states.resize(continues ? m_position : m_position + 1);
    m_states.push_back(std::move(state));
    m_position = m_states.size() - 1;
    if (isGradual)
        m_sinceGradualChange.start();
    else
        m_sinceGradualChange.invalidate();
}

void ZoomHistory::restartAt(ZoomState state)
{
    m_states = {std::move(state)};
    m_position = 0;
    m_sinceGradualChange.invalidate();
}

bool ZoomHistory::canStep(int direction) const
{
    return direction < 0 ? m_position > 0 : m_position + 1 < m_states.size();
}

void ZoomHistory::step(int direction)
{
    if (!canStep(direction))
        return;
    m_position = direction < 0 ? m_position - 1 : m_position + 1;
    m_sinceGradualChange.invalidate();
}

} // namespace hws

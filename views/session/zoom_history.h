#pragma once

#include "core/export/plot_data.h"

#include <QElapsedTimer>

#include <map>

namespace hws {

/// Every zoom of a window at one moment.
struct ZoomState {
    std::optional<Range> shared;
    /// By chart key: y zooms, and the time zooms of unlinked charts.
    std::map<QString, PlotZoom> own;

    bool operator==(const ZoomState&) const = default;
};

/// Back and forward through zooms, as in a web browser.
class ZoomHistory
{
public:
    const ZoomState& current() const { return m_states[m_position]; }

    /// Gradual changes in quick succession, such as the notches of a wheel, make one step.
    void push(ZoomState state, bool isGradual);
    void replaceCurrent(ZoomState state) { m_states[m_position] = std::move(state); }
    void restartAt(ZoomState state);

    bool canStep(int direction) const;
    /// -1 goes back, and 1 forward.
    void step(int direction);

private:
    std::vector<ZoomState> m_states{ZoomState()};
    size_t m_position = 0;
    QElapsedTimer m_sinceGradualChange;
};

} // namespace hws

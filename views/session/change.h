#pragma once

#include <QFlags>

namespace hws {

/// The parts of a Session that can change.
enum class Change : quint32 {
    /// Runs came, went or were read again, or the alignment changed. The catalog is new, and its old indices are void.
    Runs = 1 << 0,
    /// The label or the colour of a run.
    Labels = 1 << 1,
    /// Which runs are selected, which is the baseline, and which are repeats.
    Selection = 1 << 2,
    /// Whose events are shown.
    Events = 1 << 3,
    Filters = 1 << 4,
    Views = 1 << 5,
    CustomPlots = 1 << 6,
    /// Any zoom, or whether zooms are linked.
    Zoom = 1 << 7,
    /// The range whose statistics are shown.
    Mark = 1 << 8,
    Tab = 1 << 9,
    /// Which sections are collapsed.
    Sections = 1 << 10,
    /// Workspace::heatmap, heatmapRun or heatmapSubtrahend.
    Heatmap = 1 << 11,
    Matrix = 1 << 12,
    Notes = 1 << 13,
    /// Which tracks are pinned or unfolded, their order and their heights.
    Tracks = 1 << 14,
    Settings = 1 << 15,
    Following = 1 << 16,
    Everything = (1 << 17) - 1,
};

Q_DECLARE_FLAGS(Changes, Change)
Q_DECLARE_OPERATORS_FOR_FLAGS(Changes)

} // namespace hws

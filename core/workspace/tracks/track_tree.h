#pragma once

#include "core/workspace/charts/layout.h"

namespace hws {

/// With more devices, a track shows a band in place of their curves.
constexpr size_t mostCurvesInTrack = 8;

/// A row of the Timeline, and what it unfolds into.
struct Track {
    enum class Kind { TotalPower, Metric, Folder, Ledger, EnergyPerWork };

    Kind kind = Kind::Metric;
    /// The same under any filter.
    QString id;
    /// "Power"
    QString title;
    /// "4 devices", a host, or "Rank 5 · GPU 0 (A100)"
    QString owner;
    /// Into Catalog::charts.
    std::vector<size_t> charts;
    std::vector<Track> children;
    /// Set for the ledger of one device; into Catalog::devices.
    std::optional<size_t> device;

    /// It has no values to draw, so it is one line high.
    bool isLow() const { return kind == Kind::Folder || kind == Kind::Ledger; }
};

/// Total power, the ledger, the leading roles and I/O, and then a folder with all else.
std::vector<Track> trackTree(const Workspace& workspace, const Catalog& catalog, const Visibility& visibility);

/// The ids of the device's own tracks: its ledger, and those in the leading roles.
QStringList tracksOfDevice(const std::vector<Track>& tree, const Catalog& catalog, size_t device);

struct TrackRow {
    const Track* track = nullptr;
    int depth = 0;
    bool isPinned = false;
    /// Of the tracks among which it can be moved, in their order.
    std::shared_ptr<const QStringList> siblings;
};

/// From top to bottom, the pinned ones first.
std::vector<TrackRow> trackRows(const std::vector<Track>& tree, const TrackChoices& choices);

/// Puts the row's track at this place among its siblings.
void moveTrack(TrackChoices& choices, const TrackRow& row, qsizetype place);

/// "Timeline", unless a view has taken that name.
QString timelineTabName(const Workspace& workspace);

} // namespace hws

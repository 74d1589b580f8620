#pragma once

#include "core/workspace/tracks/lanes.h"
#include "core/workspace/tracks/track_content.h"

namespace hws {

/// Charts above each other, on one time axis. It owns what it shows.
struct StackedFigure {
    struct Panel {
        /// "Power [W]"
        QString title;
        QString owner;
        TrackContent content;
        std::optional<Range> values;
        /// Its share of the height, beside those of the others.
        double weight = 1;
    };

    QString title;
    QString fileStem;
    QString xLabel;
    Range time;
    std::vector<Lane> lanes;
    std::vector<Note> notes;
    std::vector<Panel> panels;
    /// They do not fit on a page. A picture counts them, and the CSV has them.
    std::vector<Panel> overflow;
    bool countsSamples = false;
};

/// The key of a track's value zoom in Workspace::ownZooms.
QString trackZoomKey(const Track& track);

/// The rows of the Timeline as it is arranged and zoomed.
StackedFigure timelineFigure(const Workspace& workspace, const Catalog& catalog);

StackedFigure chartsFigure(const Workspace& workspace, const Catalog& catalog, const std::vector<Plot>& plots);

/// A row for each point of each line within its time.
QByteArray figureCsv(const StackedFigure& figure);

} // namespace hws

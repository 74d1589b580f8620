#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

/// A row of named stretches above the tracks.
struct Lane {
    struct Stretch {
        /// On the shared axis.
        Range time;
        QString name;
        QString color;
        bool isWaste = false;
        /// How often its phase occurs in it.
        int count = 1;
        /// Where it stands for like stretches that follow each other, such as the steps between two checkpoints.
        std::vector<Stretch> parts;

        /// "step N ×50"
        QString label() const;
    };

    QString title;
    /// Index into Workspace::runs.
    size_t run = 0;
    /// In time order, and none inside another.
    std::vector<Stretch> stretches;
    /// Set where the title names the run too, for a margin that has no room for both.
    QString runLabel;
};

/// Whether a crowded lane joins like phases that follow each other.
enum class LikePhases { Joined, Apart };

/// Its phases, and then its spans by how deep they nest. None for a run without events.
std::vector<Lane> lanesOfRun(const Workspace& workspace, const TimeAxis& axis, const OpenRun& run,
                             LikePhases like = LikePhases::Joined);

/// What shows of it where `time` is so many pixels wide: a stretch falls into its parts once they have room.
Lane laneWithin(const Lane& lane, Range time, double width);

/// The row of each note. A range inside another lies below it, and the moments below all.
std::vector<size_t> noteRows(const std::vector<Note>& notes);

/// Of the first few sides. A phase has the same colour in each.
std::vector<Lane> phaseLanes(const Workspace& workspace, const TimeAxis& axis);

/// The end of a stretch or a note that is nearest to `time`, if one is within `reach`.
double snappedTime(const std::vector<Lane>& lanes, const std::vector<Note>& notes, double time, double reach);

/// An event name may be empty.
QString shownPhaseName(const QString& name);

} // namespace hws

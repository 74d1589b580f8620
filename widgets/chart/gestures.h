#pragma once

#include "widgets/chart/plot_frame.h"

#include <QString>

#include <optional>

class QMouseEvent;
class QWheelEvent;

namespace hws {

// What the mouse means on a time axis. Charts and the heatmap share it, so that both feel the same.

struct Drag {
    enum class Kind { Zoom, Pan, Mark };

    /// A shorter drag is a click.
    static constexpr double shortest = 5;

    Kind kind = Kind::Zoom;
    QPointF start;
    QPointF end;
    /// As at the press.
    PlotFrame frame;

    /// Nothing for a button that does not drag.
    static std::optional<Drag> begunBy(const QMouseEvent& press, const PlotFrame& frame);

    /// The part of the plot area between its ends.
    QRectF box() const;
    // What box() spans, unless that is under `least` pixels or too little to zoom to.
    std::optional<Range> time(double least = shortest) const;
    std::optional<Range> values(double least) const;
    // The frame's ranges, moved along with the pointer.
    Range pannedTime() const;
    Range pannedValues() const;
};

struct WheelTurn {
    explicit WheelTurn(const QWheelEvent& event);

    bool zooms;
    bool pans;
    /// For scaledAbout().
    double factor;
    /// For stepped().
    double shift;
};

/// For the status bar.
QString gesturesTip();

/// "900 J to 1.2 kJ  (300 J)"
QString extentText(Range range, const QString& unit);
/// In seconds, or else in samples.
QString timeExtentText(Range range, bool isTimed);

} // namespace hws

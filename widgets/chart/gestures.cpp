#include "widgets/chart/gestures.h"

#include "core/model/text.h"
#include "core/model/time_text.h"
#include "widgets/chart/zoom_steps.h"

#include <QMouseEvent>

#include <cmath>

namespace hws {
namespace {

/// Some systems turn the wheel's axis while Shift is held, so both count.
double notchesOf(const QWheelEvent& event)
{
    constexpr double notchAngle = 120;
    return (event.angleDelta().x() + event.angleDelta().y()) / notchAngle;
}

} // namespace

std::optional<Drag> Drag::begunBy(const QMouseEvent& press, const PlotFrame& frame)
{
    if (press.button() != Qt::LeftButton && press.button() != Qt::MiddleButton)
        return std::nullopt;
    Kind kind = Kind::Zoom;
    if (press.button() == Qt::MiddleButton || press.modifiers() & Qt::ControlModifier)
        kind = Kind::Pan;
    else if (press.modifiers() & Qt::ShiftModifier)
        kind = Kind::Mark;
    return Drag{kind, press.position(), press.position(), frame};
}

QRectF Drag::box() const
{
    return QRectF(frame.nearestInside(start), frame.nearestInside(end)).normalized();
}

std::optional<Range> Drag::time(double least) const
{
    const Range range{frame.timeAt(box().left()), frame.timeAt(box().right())};
    return box().width() >= least && canZoomTo(range) ? std::optional(range) : std::nullopt;
}

std::optional<Range> Drag::values(double least) const
{
    const Range range{frame.valueAt(box().bottom()), frame.valueAt(box().top())};
    return box().height() >= least && canZoomTo(range) ? std::optional(range) : std::nullopt;
}

Range Drag::pannedTime() const
{
    return frame.time.shifted(frame.timeAt(start.x()) - frame.timeAt(end.x()));
}

Range Drag::pannedValues() const
{
    return frame.values.shifted(frame.valueAt(start.y()) - frame.valueAt(end.y()));
}

WheelTurn::WheelTurn(const QWheelEvent& event)
    : zooms(event.modifiers().testFlag(Qt::ControlModifier))
    , pans(event.modifiers() & Qt::ShiftModifier || std::abs(event.angleDelta().x()) > std::abs(event.angleDelta().y()))
    , factor(std::pow(0.8, notchesOf(event)))
    , shift(-0.1 * notchesOf(event))
{
}

QString gesturesTip()
{
    return u"Drag or Ctrl+wheel to zoom  ·  Ctrl+drag to pan  ·  Shift+drag to measure  ·  Double click to reset"_s;
}

QString extentText(Range range, const QString& unit)
{
    const QString ends =
        unit == u"s" ? fromToText(range) : quantityText(range.low, unit) + u" to "_s + quantityText(range.high, unit);
    return u"%1  (%2)"_s.arg(ends, quantityText(range.span(), unit));
}

QString timeExtentText(Range range, bool isTimed)
{
    return isTimed ? extentText(range, u"s"_s) : u"samples "_s + extentText(range, {});
}

} // namespace hws

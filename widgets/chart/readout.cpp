#include "widgets/chart/readout.h"

#include "widgets/chart/event_marks.h"

#include <QPainter>

#include <cmath>

namespace hws {
namespace {

constexpr double pointerReach = 3;
/// A spike is one pixel wide, and nobody aims that well.
constexpr int spikeReach = 12;
constexpr size_t mostReadoutCurves = 8;
constexpr size_t mostReadoutEvents = 3;

QPointF samplePosition(const Curve& curve, const PlotFrame& frame, size_t sample)
{
    return frame.ofSide(curve.isOnRightAxis)
        .positionOf({curve.sampler->times[sample] + curve.offset, curve.series->values[sample]});
}

size_t sampleNearPointer(const Curve& curve, const PlotFrame& frame, QPointF pointer, size_t nearestInTime)
{
    const auto distance = [&](size_t sample) { return QLineF(pointer, samplePosition(curve, frame, sample)).length(); };
    const Column& times = curve.sampler->times;
    const auto sampleAt = [&](double x) {
        return size_t(std::ranges::lower_bound(times, frame.timeAt(x) - curve.offset) - times.begin());
    };
    size_t best = nearestInTime;
    for (int step = -spikeReach; step < spikeReach; ++step) {
        const auto extremes =
            curve.series->values.placesOfExtremes(sampleAt(pointer.x() + step), sampleAt(pointer.x() + step + 1));
        if (extremes)
            best = std::ranges::min({best, extremes->first, extremes->second}, {}, distance);
    }
    return best;
}

std::optional<Readout::Line> curveLine(const Plot& plot, const Curve& curve, const PlotFrame& frame, double time,
                                       std::optional<double> pointerY)
{
    std::optional<size_t> sample = nearestSample(curve, time);
    // Without this, a recording of one sample could never be hit.
    const std::optional<Range> sampled = curve.sampler->sampledRange();
    if (!sample && sampled) {
        const double nearestEnd = std::clamp(time, sampled->low + curve.offset, sampled->high + curve.offset);
        if (std::abs(frame.xOf(nearestEnd) - frame.xOf(time)) <= 2 * pointerReach)
            sample = nearestSample(curve, nearestEnd);
    }
    if (!sample)
        return std::nullopt;
    if (pointerY && !plot.isState)
        sample = sampleNearPointer(curve, frame, {frame.xOf(time), *pointerY}, *sample);

    Readout::Line line{sampleText(*curve.series, *sample), QColor(curve.color), std::nullopt};
    if (!plot.isState)
        line.position = samplePosition(curve, frame, *sample);
    if (!pointerY && curve.series->kind == Series::Kind::Number && !curve.series->valueUnit().isEmpty())
        line.text = quantityText(curve.series->values[*sample], curve.series->unit);
    if (pointerY) {
        line.text += u"  at "_s + (curve.sampler->isTimed()
                                       ? fixedNumber(curve.sampler->times[*sample] + curve.offset, 4) + u" s"_s
                                       : u"sample %1"_s.arg(*sample));
        if (plot.shape != Plot::Shape::Single)
            line.text.prepend(curve.label + u":  "_s);
    }
    return line;
}

} // namespace

Readout readoutAt(const PlotPainter& chart, const PlotFrame& frame, double time, std::optional<double> pointerY)
{
    Readout readout;
    for (const Curve& curve : chart.plot().curves) {
        if (std::optional<Readout::Line> line = curveLine(chart.plot(), curve, frame, time, pointerY))
            readout.lines.push_back(std::move(*line));
    }
    if (const size_t count = readout.lines.size(); count > mostReadoutCurves) {
        if (pointerY) {
            std::ranges::stable_sort(readout.lines, {}, [&](const Readout::Line& line) {
                return line.position ? std::abs(line.position->y() - *pointerY) : 0;
            });
        }
        readout.lines.resize(mostReadoutCurves);
        readout.lines.push_back({u"and %1 more"_s.arg(count - mostReadoutCurves), {}, {}});
    }
    if (pointerY) {
        const double x = frame.xOf(time);
        const auto events =
            eventsWithin(chart.events(), {frame.timeAt(x - pointerReach), frame.timeAt(x + pointerReach)});
        for (const EventMark& event : events.first(std::min(events.size(), mostReadoutEvents)))
            readout.lines.push_back({u"Event %1  at %2 s"_s.arg(event.name, fixedNumber(event.time, 4)), {}, {}});
    }
    return readout;
}

void paintReadout(QPainter& painter, const Readout& readout, const PlotFrame& frame, double x, const QRectF& bounds,
                  const ChartColors& colors)
{
    constexpr double padding = 5;
    constexpr double dotRoom = 12;
    if (readout.lines.empty())
        return;
    const QFontMetricsF metrics(painter.font());
    QStringList texts;
    double width = 0;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(colors.background);
    for (const Readout::Line& line : readout.lines) {
        texts << metrics.elidedText(printable(line.text), Qt::ElideLeft, bounds.width() - dotRoom - (3 * padding));
        width = std::max(width, metrics.horizontalAdvance(texts.last()));
        painter.setPen(QPen(line.color, 2));
        if (line.position && frame.area.adjusted(-1, -1, 1, 1).contains(*line.position))
            painter.drawEllipse(*line.position, 3.5, 3.5);
    }

    QRectF box(x + 10, frame.area.top() + 2, width + dotRoom + (2 * padding),
               (static_cast<double>(texts.size()) * metrics.height()) + padding);
    // It keeps out of the way of the sample that it names.
    if (const std::optional<QPointF> first = readout.lines.front().position;
        first && first->y() < frame.area.center().y())
        box.moveBottom(std::max(box.bottom(), frame.area.bottom() - 4));
    if (box.right() > bounds.right() - 2)
        box.moveLeft(std::max(bounds.left() + 2, x - 10 - box.width()));
    painter.setPen(colors.axis);
    painter.setBrush(withAlpha(colors.background, 235));
    painter.drawRoundedRect(box, 3, 3);

    QPointF start = box.topLeft() + QPointF(padding, padding / 2);
    for (qsizetype index = 0; index < texts.size(); ++index, start.ry() += metrics.height()) {
        if (const QColor color = readout.lines[static_cast<size_t>(index)].color; color.isValid()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(color);
            painter.drawEllipse(start + QPointF(4, metrics.height() / 2), 3.5, 3.5);
        }
        painter.setPen(colors.text);
        painter.drawText(start + QPointF(dotRoom, metrics.ascent()), texts[index]);
    }
}

} // namespace hws

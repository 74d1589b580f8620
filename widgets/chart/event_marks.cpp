#include "widgets/chart/event_marks.h"

#include <QPainter>

namespace hws {
namespace {

constexpr double labelGap = 2;

} // namespace

std::span<const EventMark> eventsWithin(const std::vector<EventMark>& events, Range time)
{
    const auto first = std::ranges::lower_bound(events, time.low, {}, &EventMark::time);
    return {first, std::ranges::upper_bound(first, events.end(), time.high, {}, &EventMark::time)};
}

std::vector<EventLabel> layOutEventLabels(std::span<const EventMark> events, const PlotFrame& frame,
                                          const QFontMetricsF& metrics)
{
    const double line = metrics.height();
    std::vector<EventLabel> labels;
    double taken = -std::numeric_limits<double>::infinity();
    for (auto event = events.begin(); event != events.end(); ++event) {
        const double x = frame.xOf(event->time);
        if (x < taken)
            continue;
        // It gives way to the next label, but not down to nothing.
        const double next = event + 1 == events.end() ? frame.area.right() : frame.xOf((event + 1)->time);
        const QString text =
            metrics.elidedText(printable(event->name), Qt::ElideRight, std::max(next - x - 3 * labelGap, 3 * line));
        QRectF box(x, frame.area.top() - line - 1, metrics.horizontalAdvance(text) + 2 * labelGap, line);
        box.moveRight(std::min(box.right(), frame.area.right() + line));
        if (box.left() >= taken) {
            labels.push_back({box, text, QColor(event->color)});
            taken = box.right();
        }
    }
    return labels;
}

void paintEventLines(QPainter& painter, std::span<const EventMark> events, const PlotFrame& frame)
{
    constexpr double closestLines = 3;
    const bool isCrowded = static_cast<double>(events.size()) * 4 * closestLines > frame.area.width();
    double lastX = -std::numeric_limits<double>::infinity();
    for (const EventMark& event : events) {
        const double x = frame.xOf(event.time);
        if (isCrowded && x - lastX < closestLines)
            continue;
        lastX = x;
        painter.setPen(QPen(withAlpha(QColor(event.color), isCrowded ? 110 : 255), 1, Qt::DotLine, Qt::FlatCap));
        painter.drawLine(QLineF(x, frame.area.top(), x, frame.area.bottom()));
    }
}

void paintEventLabels(QPainter& painter, const std::vector<EventLabel>& labels, const ChartColors& colors)
{
    for (const EventLabel& label : labels) {
        painter.setPen(mixed(label.color, colors.text, 0.35F));
        painter.drawText(label.box.topLeft() + QPointF(labelGap, QFontMetricsF(painter.font()).ascent()), label.text);
    }
}

} // namespace hws

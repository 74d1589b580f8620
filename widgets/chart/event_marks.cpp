#include "widgets/chart/event_marks.h"

#include <QPainter>

namespace hws {
namespace {

constexpr double labelGap = 2;

/// Bands across the plot area that hold labels.
class LabelLanes
{
public:
    LabelLanes(const QRectF& area, int count, double height)
        : m_area(area)
        , m_height(height)
        , m_taken(static_cast<size_t>(std::max(count, 1)))
    {
    }

    /// In the highest lane with room: right of the line, or else left of it.
    std::optional<QPointF> find(double x, double width) const
    {
        for (size_t lane = 0; lane < m_taken.size(); ++lane) {
            for (const double left : {x + labelGap, x - labelGap - width}) {
                if (isFree(lane, {left, left + width}))
                    return QPointF(left, m_area.top() + (static_cast<double>(lane) * m_height));
            }
        }
        return std::nullopt;
    }

    void take(const QRectF& box)
    {
        m_taken[static_cast<size_t>(qRound((box.top() - m_area.top()) / m_height))].emplace(box.left(), box.right());
    }

private:
    bool isFree(size_t lane, Range wanted) const
    {
        if (wanted.low < m_area.left() || wanted.high > m_area.right())
            return false;
        const auto next = m_taken[lane].lower_bound(wanted.high + labelGap);
        return next == m_taken[lane].begin() || std::prev(next)->second + labelGap <= wanted.low;
    }

    QRectF m_area;
    double m_height;
    /// The right edge of each label, by its left edge.
    std::vector<std::map<double, double>> m_taken;
};

} // namespace

std::span<const EventMark> eventsWithin(const std::vector<EventMark>& events, Range time)
{
    const auto first = std::ranges::lower_bound(events, time.low, {}, &EventMark::time);
    return {first, std::ranges::upper_bound(first, events.end(), time.high, {}, &EventMark::time)};
}

std::vector<EventLabel> layOutEventLabels(std::span<const EventMark> events, const PlotFrame& frame,
                                          const QFontMetricsF& metrics, Qt::Orientation orientation)
{
    const bool isUpright = orientation == Qt::Vertical;
    const double line = metrics.height();
    // Among very many events, a wall of text would hide the curves.
    const bool isCrowded = static_cast<double>(events.size()) * line > frame.area.width();
    const int laneCount =
        isUpright ? (isCrowded ? 1 : 2) : std::min(4, static_cast<int>(frame.area.height() / line / 3));
    const double laneHeight = isUpright ? frame.area.height() / 2 : line + labelGap;
    const double longest = (isUpright ? laneHeight : frame.area.width() / 3) - (3 * labelGap);
    const double leastRoom = isCrowded ? 2 * line : 0;
    LabelLanes lanes(frame.area, laneCount, laneHeight);

    std::vector<EventLabel> labels;
    // The user's own events come first, then hws's sampling_started and the like.
    for (const bool ofUser : {true, false}) {
        double lastX = -std::numeric_limits<double>::infinity();
        for (const EventMark& event : events) {
            const double x = frame.xOf(event.time);
            if (x - lastX < leastRoom || event.isUsers != ofUser)
                continue;
            lastX = x;
            const QString text = metrics.elidedText(printable(event.name), Qt::ElideRight, longest);
            const QSizeF lying(metrics.horizontalAdvance(text) + (2 * labelGap), line);
            const QSizeF size = isUpright ? lying.transposed() : lying;
            if (const std::optional<QPointF> corner = lanes.find(x, size.width())) {
                labels.push_back({QRectF(*corner, size), text, QColor(event.color), x});
                lanes.take(labels.back().box);
            }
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

void paintEventLabels(QPainter& painter, const std::vector<EventLabel>& labels, Qt::Orientation orientation,
                      const ChartColors& colors)
{
    const QPointF textStart(labelGap, QFontMetricsF(painter.font()).ascent());
    for (const EventLabel& label : labels) {
        // The curves shine through, so that a label hides no spike.
        painter.fillRect(label.box, withAlpha(colors.background, 140));
        // A lying label can reach across other lines, so a staff shows which one is its own.
        if (orientation == Qt::Horizontal)
            painter.fillRect(QRectF(label.lineX - 1, label.box.top(), 3, label.box.height()), label.color);
        painter.save();
        painter.setPen(mixed(label.color, colors.text, 0.35F));
        painter.translate((orientation == Qt::Vertical ? label.box.bottomLeft() : label.box.topLeft()).toPoint());
        if (orientation == Qt::Vertical)
            painter.rotate(-90);
        painter.drawText(textStart, label.text);
        painter.restore();
    }
}

} // namespace hws

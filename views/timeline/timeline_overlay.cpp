#include "views/timeline/timeline_overlay.h"

#include "views/timeline/timeline_painting.h"

#include <QPainter>

#include <cmath>

namespace hws {
namespace {

void paintRulerTag(QPainter& painter, const PlotFrame& ruler, double x, const QString& text, const QColor& color)
{
    QRectF tag(0, ruler.area.top(), QFontMetricsF(painter.font()).horizontalAdvance(text) + 12,
               ruler.area.height() - 1);
    tag.moveLeft(std::max(ruler.area.left(), std::min(x - tag.width() / 2, ruler.area.right() - tag.width())));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(tag, 3, 3);
    painter.setPen(textColorOn(color));
    painter.drawText(tag, Qt::AlignCenter, text);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintPin(QPainter& painter, const QRectF& button, const QColor& color)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.4));
    painter.setBrush(color);
    painter.drawLine(button.center(), button.center() + QPointF(-5, 5));
    painter.drawEllipse(button.center() + QPointF(2, -2), 3, 3);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

QString cursorText(const TimelineModel& model, double time, Range visible)
{
    if (!model.catalog.timeAxis.countUnit().isEmpty())
        return model.catalog.timeAxis.lengthText(std::round(time));
    const QString elapsed = elapsedText(time, std::clamp(3 - int(std::floor(std::log10(visible.span()))), 0, 9));
    const std::optional<DayClock>& clock = model.clock();
    return clock ? elapsed + u" · "_s + clock->textAt(time) : elapsed;
}

/// Beside the range where there is room, and otherwise inside its right end.
QRectF paintMeasuredTable(QPainter& painter, const Readout& table, const PlotFrame& frame, const QRectF& band,
                          const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    QRectF room(band.right(), frame.area.top(), 0, double(table.lines.size()) * metrics.height() + 10);
    for (const Readout::Line& line : table.lines)
        room.setWidth(std::max(room.width(), metrics.horizontalAdvance(line.text) + 36));
    if (room.right() > frame.area.right())
        room.moveRight(band.left() - room.width() > frame.area.left() ? band.left() : band.right());
    room.moveLeft(std::max(0.0, room.left()));
    paintReadout(painter, table, frame, room.left(), QRectF(QPointF(0, frame.area.top()), frame.area.bottomRight()),
                 colors);
    return room;
}

} // namespace

Readout trackReadout(const TrackContent& content, double time, bool isNamed)
{
    Readout readout;
    for (const TrackLine& line : content.lines) {
        const std::optional<size_t> sample = line.sampleAt(time);
        if (!sample)
            continue;
        const auto valueOf = [&](const Curve& curve) {
            const Series& series = *curve.series;
            if (series.kind != Series::Kind::Number)
                return sampleText(series, *sample);
            return isNamed && line.chart ? readingText(series.values[*sample]) : roundedNumber(series.values[*sample]);
        };
        QString text = valueOf(line.curve);
        if (line.hasBand())
            text = valueOf(line.bandEnd(false)) + u" ‹ "_s + text + u" ‹ "_s + valueOf(line.bandEnd(true));
        if (isNamed)
            text = ((line.curve.label.isEmpty() ? QString() : line.curve.label + u":  "_s) + text + u' ' + content.unit)
                       .trimmed();
        readout.lines.push_back({text, QColor(line.curve.color), std::nullopt});
    }
    return readout;
}

void paintLabelValues(QPainter& painter, const TimelineModel& model, const TimelineLayout& layout,
                      std::optional<double> cursor, const TimelineLayout::Row* hovered, const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    for (const TimelineLayout::Row& row : layout.rows) {
        painter.save();
        painter.setClipRect(row.shown);
        if (row.row.isPinned || &row == hovered)
            paintPin(painter, row.pinButton(layout.labelWidth), row.row.isPinned ? colors.accent : colors.axis);
        const TrackContent& content = model.contentOf(*row.row.track);
        const Readout readout = cursor ? trackReadout(content, *cursor, false) : Readout();
        const QPointF start = labelStart(row) + QPointF(0, 2 * metrics.height() + metrics.ascent());
        QPointF place = start;
        std::vector<std::pair<QPointF, Readout::Line>> shown;
        for (const Readout::Line& line : readout.lines) {
            const QString whole = printable(line.text);
            if (place.x() > start.x() && place.x() + metrics.horizontalAdvance(whole) > layout.labelWidth)
                place = {start.x(), place.y() + metrics.height()};
            if (place.y() + metrics.descent() > row.bounds.bottom() + 1) {
                // The box at the pointer has them all.
                if (!shown.empty())
                    shown.back().second = {u"…"_s, colors.mutedText};
                break;
            }
            shown.emplace_back(
                place,
                Readout::Line{metrics.elidedText(whole, Qt::ElideRight, layout.labelWidth - place.x()), line.color});
            place.rx() += metrics.horizontalAdvance(whole) + 9;
        }
        for (const auto& [where, line] : shown) {
            painter.setPen(mixed(line.color, colors.text, 0.25F));
            painter.drawText(where, line.text);
        }
        painter.restore();
    }
}

QRectF paintMeasurement(QPainter& painter, const TimelineModel& model, const TimelineLayout& layout, Range time,
                        const ChartColors& colors)
{
    const PlotFrame& frame = layout.tracks;
    if (time.overlap(frame.time) < 0)
        return {};
    const QRectF band(QPointF(frame.xOf(std::max(time.low, frame.time.low)), layout.ruler.area.bottom()),
                      QPointF(frame.xOf(std::min(time.high, frame.time.high)), frame.area.bottom()));
    painter.fillRect(band, withAlpha(colors.accent, 26));
    painter.setPen(colors.accent);
    painter.drawLines({QLineF(band.topLeft(), band.bottomLeft()), QLineF(band.topRight(), band.bottomRight())});
    const auto& measurements = model.measurements(time);
    QString summary = model.catalog.timeAxis.lengthText(time.span());
    if (!measurements.empty())
        summary += u" · "_s +
                   (model.workspace.isComparison() ? printable(measurements.front().first) + u": "_s : QString()) +
                   measurements.front().second.text();
    paintRulerTag(painter, layout.ruler, band.center().x(), summary, colors.accent);

    Readout table;
    for (const auto& [label, figures] : measurements)
        table.lines.push_back({label + u":  "_s + figures.text(), QColor(), std::nullopt});
    if (model.unmeasuredRuns() > 0)
        table.lines.push_back(
            {u"and %1 more; untick some to see them"_s.arg(model.unmeasuredRuns()), QColor(), std::nullopt});
    return measurements.size() > 1 ? paintMeasuredTable(painter, table, frame, band, colors) : QRectF();
}

void paintTimeCursor(QPainter& painter, const TimelineModel& model, const TimelineLayout& layout, double time,
                     const ChartColors& colors)
{
    const double x = layout.tracks.xOf(time);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(colors.mutedText);
    painter.drawLine(QLineF(x, layout.ruler.area.bottom(), x, layout.tracks.area.bottom()));
    // The figures of a measurement stand there.
    if (!model.workspace.mark)
        paintRulerTag(painter, layout.ruler, x, cursorText(model, time, layout.tracks.time), colors.mutedText);
}

} // namespace hws

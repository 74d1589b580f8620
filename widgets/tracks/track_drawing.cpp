#include "widgets/tracks/track_drawing.h"

#include "core/workspace/charts/axis_ticks.h"
#include "widgets/chart/curve_layer.h"
#include "widgets/chart/pixel_columns.h"
#include "widgets/chart/state_strips.h"

#include <QImage>
#include <QPainter>

#include <cmath>

namespace hws {
namespace {

constexpr int bandAlpha = 52;

/// Lays the colour over the pixels of one column. Those at its ends are blended, which keeps a slope smooth.
void blendColumn(QImage& image, int column, Range height, QRgb color, int alpha)
{
    const double top = std::max(height.low, 0.0);
    const double bottom = std::min<double>(height.high, image.height());
    if (!(top < bottom))
        return;
    const qsizetype stride = image.bytesPerLine() / 4;
    auto* pixels = reinterpret_cast<QRgb*>(image.bits()) + column;
    const auto blend = [&](int y, unsigned share) {
        // Two channels at a time.
        const auto mix = [share](QRgb over, QRgb under) {
            return ((over & 0xFF00FFU) * share + (under & 0xFF00FFU) * (256 - share)) >> 8U & 0xFF00FFU;
        };
        QRgb& pixel = pixels[y * stride];
        pixel = share == 256 ? color : mix(color, pixel) | mix(color >> 8U, pixel >> 8U) << 8U;
    };
    const unsigned whole = unsigned(alpha) * 256 / 255;
    const int first = int(top);
    const int last = std::min(int(bottom), image.height() - 1);
    blend(first, unsigned(whole * (std::min<double>(first + 1, bottom) - top)));
    for (int y = first + 1; y < last; ++y)
        blend(y, whole);
    if (last > first)
        blend(last, unsigned(whole * (bottom - last)));
}

/// Whether the pen is down, so many pixels from the left. The patterns are those of curvePen().
bool isPenDown(Qt::PenStyle style, double x)
{
    const int dots = int(style == Qt::DashDotLine) + 2 * int(style == Qt::DashDotDotLine);
    const double place = std::fmod(x, 11 + 6 * dots);
    return style == Qt::SolidLine || place < 7 || (place >= 11 && std::fmod(place - 11, 6) < 2);
}

void paintBand(QPainter& painter, const PlotFrame& frame, const std::vector<Stroke>& ends)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(ends[0].pen.color(), bandAlpha));
    // Both ends have their gaps in the same places.
    for (size_t piece = 0; piece < std::min(ends[0].lines.size(), ends[1].lines.size()); ++piece) {
        QPolygonF outline = ends[1].lines[piece];
        std::reverse_copy(ends[0].lines[piece].begin(), ends[0].lines[piece].end(), std::back_inserter(outline));
        for (QPointF& point : outline)
            point = frame.nearestInside(frame.positionOf(point));
        painter.drawPolygon(outline);
    }
}

QRectF stretchBounds(Range time, const PlotFrame& frame)
{
    const double left = frame.xOf(std::max(time.low, frame.time.low));
    return {left, frame.area.top(), std::max(1.0, frame.xOf(std::min(time.high, frame.time.high)) - left),
            frame.area.height()};
}

void paintStretch(QPainter& painter, const QRectF& bounds, const QString& name, const QColor& color,
                  const ChartColors& colors)
{
    const QFontMetricsF metrics(painter.font());
    painter.fillRect(bounds.adjusted(0, 0, bounds.width() > 4 ? -1 : 0, 0), mixed(colors.background, color, 0.42F));
    painter.setPen(colors.text);
    // A stump such as "ste…" says nothing.
    constexpr qsizetype fewestLetters = 5;
    if (bounds.width() < metrics.height())
        return;
    const QString whole = printable(name);
    if (const QString text = metrics.elidedText(whole, Qt::ElideRight, bounds.width() - 4);
        text == whole || text.size() > fewestLetters)
        painter.drawText(bounds, Qt::AlignCenter | Qt::TextDontClip, text);
}

} // namespace

TrackDrawing::TrackDrawing(const TrackContent& content, PlotFrame frame, std::optional<Range> values, double pixelRatio)
    : m_content(&content)
    , m_frame(frame)
    , m_pixelRatio(pixelRatio)
{
    std::optional<Range> fitted;
    for (const TrackLine& line : content.isState ? std::span<const TrackLine>() : std::span(content.lines)) {
        Plot plot{.curves = {line.curve}};
        if (line.hasBand())
            plot.curves.insert(plot.curves.end(), {line.bandEnd(false), line.bandEnd(true)});
        std::vector<Stroke> strokes = strokesOf(plot, frame.time, frame.area.width(), pixelRatio);
        if (!strokes.front().lines.empty() || !strokes.front().dots.empty())
            fitted = fitted.value_or(fittingValues(strokes)).united(fittingValues(strokes));
        m_shapes.push_back({std::move(strokes.front()), std::vector(strokes.begin() + 1, strokes.end())});
    }
    m_frame.values = values.value_or(fitted.value_or(Range{0, 1}));
    if (content.startsAtZero && !values)
        m_frame.values = {-0.03 * m_frame.values.high, m_frame.values.high};
    m_frame.values = widened(m_frame.values);
}

void TrackDrawing::paintAxis(QPainter& painter, const ChartColors& colors) const
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = m_frame.area;
    const AxisTicks axis = axisTicks(m_frame.values, int(area.height() / (1.5 * metrics.height())), 99);
    double lastY = std::numeric_limits<double>::infinity();
    for (const AxisTicks::Tick& tick : m_shapes.empty() ? std::span<const AxisTicks::Tick>() : std::span(axis.ticks)) {
        const double y = m_frame.yOf(tick.value);
        const double baseline = std::clamp(y + metrics.capHeight() / 2, area.top() + metrics.capHeight(),
                                           std::max(area.bottom(), area.top() + metrics.capHeight()));
        if (lastY - baseline < 1.3 * metrics.capHeight())
            continue;
        lastY = baseline;
        painter.setPen(colors.grid);
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(colors.mutedText);
        painter.drawText(QPointF(area.left() - 5 - metrics.horizontalAdvance(tick.label), baseline), tick.label);
    }
}

void TrackDrawing::paint(QPainter& painter) const
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, !m_content->isState);
    for (const Shape& shape : m_shapes) {
        if (!shape.ends.empty())
            paintBand(painter, m_frame, shape.ends);
    }
    for (const Shape& shape : m_shapes) {
        Stroke thin = shape.line;
        thin.pen.setWidthF(1);
        if (thin.lines.size() == 1)
            thin.dots.clear();
        paintStroke(painter, m_frame, thin);
    }
    if (m_content->isState)
        paintStrips(painter);
    painter.restore();
}

void TrackDrawing::paintStrips(QPainter& painter) const
{
    Plot plot;
    for (const TrackLine& line : m_content->lines)
        plot.curves.push_back(line.curve);
    const StateStrips strips(plot);
    const double pitch = m_frame.area.height() / double(std::max<size_t>(plot.curves.size(), 1));
    for (size_t row = 0; row < plot.curves.size(); ++row) {
        const QRectF area(m_frame.area.left(), m_frame.area.top() + double(row) * pitch, m_frame.area.width(),
                          0.88 * pitch);
        strips.paintStrip(painter, plot.curves[row], {area, m_frame.time});
        // The legend names the strip by this colour.
        if (plot.curves.size() > 1)
            painter.fillRect(QRectF(area.left() - 18, area.center().y() - 1, 13, 2), QColor(plot.curves[row].color));
    }
}

QImage TrackDrawing::raster() const
{
    QImage image((m_frame.area.size() * m_pixelRatio).toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(0);
    for (const Shape& shape : m_shapes) {
        if (!shape.ends.empty())
            rasterBand(image, shape);
    }
    for (const Shape& shape : m_shapes)
        rasterLine(image, shape);
    image.setDevicePixelRatio(m_pixelRatio);
    return image;
}

void TrackDrawing::rasterBand(QImage& image, const Shape& shape) const
{
    const PlotFrame pixels{QRectF(image.rect()), m_frame.time, m_frame.values};
    const auto low = coveredHeights(pixels, shape.ends[0].lines);
    const auto high = coveredHeights(pixels, shape.ends[1].lines);
    const QRgb color = shape.line.pen.color().rgb();
    for (size_t x = 0; x < size_t(image.width()); ++x) {
        if (low[x] && high[x])
            blendColumn(image, int(x), {high[x]->low, low[x]->high}, color, bandAlpha);
    }
}

void TrackDrawing::rasterLine(QImage& image, const Shape& shape) const
{
    // Between its dashes a line stays faintly, as a spike may lie there.
    constexpr int gapAlpha = 45;
    const PlotFrame pixels{QRectF(image.rect()), m_frame.time, m_frame.values};
    const double reach = 0.7 * m_pixelRatio;
    const bool isFilled = shape.ends.empty() && m_content->startsAtZero && m_shapes.size() == 1;
    const QRgb color = shape.line.pen.color().rgb();
    const std::vector<std::optional<Range>> line = coveredHeights(pixels, shape.line.lines);
    for (size_t x = 0; x < size_t(image.width()); ++x) {
        if (!line[x])
            continue;
        if (isFilled)
            blendColumn(image, int(x), {line[x]->high, pixels.yOf(0)}, color, bandAlpha / 2);
        blendColumn(image, int(x), {line[x]->low - reach, line[x]->high + reach}, color,
                    isPenDown(shape.line.pen.style(), double(x) / m_pixelRatio) ? 255 : gapAlpha);
    }
    if (!shape.line.dots.empty() && shape.ends.empty()) {
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        paintStroke(painter, pixels, {.pen = shape.line.pen, .dots = shape.line.dots});
    }
}

void paintLane(QPainter& painter, const Lane& lane, const PlotFrame& frame, const ChartColors& colors)
{
    double painted = -1;
    const auto first = std::ranges::lower_bound(lane.stretches, frame.time.low, {},
                                                [](const Lane::Stretch& each) { return each.time.high; });
    for (auto stretch = first; stretch != lane.stretches.end() && stretch->time.low <= frame.time.high; ++stretch) {
        // Thousands of stretches share a few hundred pixels.
        if (const QRectF bounds = stretchBounds(stretch->time, frame); bounds.right() >= painted + 1) {
            paintStretch(painter, bounds, stretch->label(), QColor(stretch->color), colors);
            painted = bounds.right();
        }
    }
}

void shadeWaste(QPainter& painter, const Lane& ledger, const PlotFrame& frame)
{
    double painted = -1;
    for (const Lane::Stretch& stretch : ledger.stretches) {
        if (!stretch.isWaste || stretch.time.overlap(frame.time) <= 0)
            continue;
        if (const QRectF bounds = stretchBounds(stretch.time, frame); bounds.right() >= painted + 1) {
            painter.fillRect(bounds, withAlpha(QColor(stretch.color), 26));
            painted = bounds.right();
        }
    }
}

size_t noteRowCount(const std::vector<Note>& notes)
{
    return notes.empty() ? 0 : std::ranges::max(noteRows(notes)) + 1;
}

std::vector<QRectF> noteBounds(const std::vector<Note>& notes, const std::vector<PlotFrame>& rows,
                               const QFontMetricsF& metrics)
{
    const std::vector<size_t> rowOfNote = noteRows(notes);
    std::vector<QRectF> all(notes.size());
    for (size_t index = 0; index < notes.size(); ++index) {
        const Note& note = notes[index];
        // A note may be newer than the layout.
        if (rowOfNote[index] >= rows.size() || note.time.overlap(rows.front().time) < 0)
            continue;
        const PlotFrame& frame = rows[rowOfNote[index]];
        QRectF& bounds = all[index] = stretchBounds(note.time, frame);
        if (note.time.span() == 0) {
            bounds.setWidth(std::min(metrics.horizontalAdvance(printable(note.text)) + 2 * metrics.height(),
                                     frame.area.width() / 3));
            bounds.moveRight(std::min(bounds.right(), frame.area.right()));
        }
    }
    return all;
}

void paintNotes(QPainter& painter, const std::vector<Note>& notes, const std::vector<PlotFrame>& rows,
                const ChartColors& colors)
{
    const std::vector<QRectF> bounds = noteBounds(notes, rows, QFontMetricsF(painter.font()));
    for (size_t note = 0; note < notes.size(); ++note) {
        if (!bounds[note].isNull())
            paintStretch(painter, bounds[note], notes[note].text,
                         notes[note].time.span() > 0 ? colors.accent : colors.doubt, colors);
    }
}

void paintBoundaries(QPainter& painter, const std::vector<Lane>& lanes, const std::vector<Note>& notes,
                     const PlotFrame& frame, const ChartColors& colors)
{
    constexpr qsizetype mostLines = 60;
    const auto lineAt = [&](double time) {
        return QLineF(frame.xOf(time), frame.area.top(), frame.xOf(time), frame.area.bottom());
    };
    QList<QLineF> lines;
    for (const Lane::Stretch& stretch :
         lanes.empty() ? std::span<const Lane::Stretch>() : std::span(lanes.front().stretches)) {
        if (stretch.time.low > frame.time.low && stretch.time.low < frame.time.high && lines.size() <= mostLines)
            lines << lineAt(stretch.time.low);
    }
    painter.setPen(QPen(withAlpha(colors.mutedText, 130), 1, Qt::DotLine));
    if (lines.size() <= mostLines)
        painter.drawLines(lines);
    painter.setPen(QPen(colors.doubt, 1, Qt::DashLine));
    for (const Note& note : notes) {
        if (note.time.span() == 0 && frame.time.contains(note.time.low))
            painter.drawLine(lineAt(note.time.low));
    }
}

} // namespace hws

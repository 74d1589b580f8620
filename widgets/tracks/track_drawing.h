#pragma once

#include "core/workspace/tracks/lanes.h"
#include "core/workspace/tracks/track_content.h"
#include "widgets/chart/plot_frame.h"
#include "widgets/chart/strokes.h"
#include "widgets/common/theme.h"

class QImage;
class QPainter;

namespace hws {

/// The lines of a track over one range of time, for the screen or for a figure. Its content must outlive it.
class TrackDrawing
{
public:
    /// Without `values`, the y axis fits what is visible.
    TrackDrawing(const TrackContent& content, PlotFrame frame, std::optional<Range> values, double pixelRatio);

    const PlotFrame& frame() const { return m_frame; }

    /// Its grid lines, and its labels to the left of the frame.
    void paintAxis(QPainter& painter, const ChartColors& colors) const;
    /// Lines, bands or strips.
    void paint(QPainter& painter) const;
    /// The same lines and bands, many times faster, on a clear image of the frame. It runs on any thread.
    QImage raster() const;

private:
    struct Shape {
        Stroke line;
        /// Empty without a band.
        std::vector<Stroke> ends;
    };

    void rasterBand(QImage& image, const Shape& shape) const;
    void rasterLine(QImage& image, const Shape& shape) const;
    void paintStrips(QPainter& painter) const;

    const TrackContent* m_content;
    PlotFrame m_frame;
    double m_pixelRatio;
    std::vector<Shape> m_shapes;
};

void paintLane(QPainter& painter, const Lane& lane, const PlotFrame& frame, const ChartColors& colors);
/// Tints the whole height of the frame behind each stretch of waste.
void shadeWaste(QPainter& painter, const Lane& ledger, const PlotFrame& frame);

size_t noteRowCount(const std::vector<Note>& notes);
/// Where each note is written, given a frame for each of their rows. One that is out of sight has a null rectangle.
std::vector<QRectF> noteBounds(const std::vector<Note>& notes, const std::vector<PlotFrame>& rows,
                               const QFontMetricsF& metrics);
void paintNotes(QPainter& painter, const std::vector<Note>& notes, const std::vector<PlotFrame>& rows,
                const ChartColors& colors);

/// Faint lines down the frame, where phases change and at notes.
void paintBoundaries(QPainter& painter, const std::vector<Lane>& lanes, const std::vector<Note>& notes,
                     const PlotFrame& frame, const ChartColors& colors);

} // namespace hws

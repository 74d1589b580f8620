#pragma once

#include "core/sheets/sheet.h"
#include "widgets/export/exporter.h"

#include <QFont>

#include <memory>

namespace hws {

/// What the pointer or the keyboard can rest on: a row of bars, a stretch in a timeline's row, or a point of a trace.
struct Spot {
    size_t row = 0;
    size_t item = 0;

    bool operator==(const Spot&) const = default;
};

/// The chart of one box, painted in the same way on the screen and into an export. The box must outlive it.
class Drawing
{
public:
    /// What becomes of rows for which the height is too small.
    enum class Overflow { Scroll, Squeeze };

    struct SpotDetails {
        /// As laid out and scrolled.
        QRectF bounds;
        QString tooltip;
        Link link;
    };

    virtual ~Drawing() = default;

    /// It is limited, so that a long box does not bury those below it.
    virtual double preferredHeight(const QFont& font, double width) const = 0;
    /// With less, the texts crowd out the plot.
    virtual double comfortableWidth(const QFont& font) const = 0;
    virtual void layOut(const QFont& font, QSizeF size, Overflow overflow) = 0;
    /// The painter has the font of the layout.
    virtual void paint(QPainter& painter, const ChartColors& colors) const = 0;

    virtual size_t rowCount() const = 0;
    virtual size_t shownRowCount() const { return rowCount(); }
    virtual void scrollTo(size_t /*firstRow*/) {}

    virtual size_t spotCount(size_t row) const = 0;
    virtual std::optional<Spot> spotAt(QPointF position) const = 0;
    virtual SpotDetails details(Spot spot) const = 0;
};

/// Null unless the box holds bars, a timeline or a scatter plot.
std::unique_ptr<Drawing> drawingOf(const Box& box);

/// Of a box that has a drawing: its title and every row.
Picture boxPicture(const Box& box);
Exportable boxExportable(const Box& box);

} // namespace hws

#include "widgets/sheet/drawing.h"

#include "core/workspace/plot.h"
#include "widgets/common/figure_text.h"
#include "widgets/sheet/bars_drawing.h"
#include "widgets/sheet/scatter_drawing.h"
#include "widgets/sheet/timeline_drawing.h"

#include <QPainter>

namespace hws {

std::unique_ptr<Drawing> drawingOf(const Box& box)
{
    if (const auto* bars = std::get_if<Bars>(&box.content))
        return std::make_unique<BarsDrawing>(*bars);
    if (const auto* timeline = std::get_if<Timeline>(&box.content))
        return std::make_unique<TimelineDrawing>(*timeline);
    if (const auto* scatter = std::get_if<Scatter>(&box.content))
        return std::make_unique<ScatterDrawing>(*scatter);
    return nullptr;
}

Picture boxPicture(const std::shared_ptr<const Box>& box)
{
    return {safeFileStem(box->title), [box](QPainter& painter, QSizeF size, const ChartColors& colors) {
                const QRectF rest = paintCaptions(painter, QRectF(QPointF(), size), box->title, box->footnote, colors)
                                        .adjusted(10, 0, -10, 0);
                const std::unique_ptr<Drawing> drawing = drawingOf(*box);
                drawing->layOut(painter.font(), rest.size(), Drawing::Overflow::Squeeze);
                painter.translate(rest.topLeft());
                drawing->paint(painter, colors);
            }};
}

} // namespace hws

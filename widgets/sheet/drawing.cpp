#include "widgets/sheet/drawing.h"

#include "core/workspace/charts/plot.h"
#include "widgets/common/figure_text.h"
#include "widgets/sheet/bars_drawing.h"
#include "widgets/sheet/scatter_drawing.h"
#include "widgets/sheet/timeline_drawing.h"

#include "core/sheets/sheet_data.h"
#include <QPainter>

namespace hws {
namespace {

void retouchBox(Box& box, const Retouch& edit)
{
    edit.text(u"Title"_s, box.title);
    if (auto* bars = std::get_if<Bars>(&box.content)) {
        edit.text(u"X axis"_s, bars->axisTitle);
        for (Bars::Group& group : bars->groups)
            edit.seriesLabel(group.label);
    }
    if (auto* scatter = std::get_if<Scatter>(&box.content)) {
        edit.text(u"X axis"_s, scatter->xTitle);
        edit.text(u"Y axis"_s, scatter->yTitle);
        for (Scatter::Trace& trace : scatter->traces) {
            edit.seriesLabel(trace.label);
            for (Scatter::Point& point : trace.points)
                edit.seriesLabel(point.label);
        }
    }
}

} // namespace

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

Picture boxPicture(const Box& box)
{
    const auto paint = [](const Box& shown, QPainter& painter, const QRectF& target, const ChartColors& colors) {
        const QRectF rest = paintCaptions(painter, target, shown.title, shown.footnote, colors).adjusted(10, 0, -10, 0);
        const std::unique_ptr<Drawing> drawing = drawingOf(shown);
        drawing->layOut(painter.font(), rest.size(), Drawing::Overflow::Squeeze);
        painter.translate(rest.topLeft());
        drawing->paint(painter, colors);
    };
    // The small print helps to read the screen, and a figure has a caption of its own.
    return pictureOf<Box>(safeFileStem(box.title), {box.title, box.content}, paint, retouchBox);
}

Exportable boxExportable(const Box& box)
{
    return {boxPicture(box), {Exportable::Data{u"csv"_s, [box] { return boxCsv(box); }}}};
}

} // namespace hws

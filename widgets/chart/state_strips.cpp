#include "widgets/chart/state_strips.h"

#include "core/workspace/charts/palette.h"

#include <QPainter>

namespace hws {

StateStrips::StateStrips(const Plot& plot)
{
    QStringList states;
    for (const Curve& curve : plot.curves)
        states += curve.series->states;
    states.removeDuplicates();
    const QStringList colors = stateColors(states);
    for (qsizetype state = 0; state < states.size(); ++state) {
        const QColor color(colors[state]);
        m_colors.insert(states[state], color);
        m_legendEntries.push_back({states[state], QPen(colors[state] == neutralColor() ? withAlpha(color, 50) : color,
                                                       10, Qt::SolidLine, Qt::FlatCap)});
    }
}

void StateStrips::paint(QPainter& painter, const Plot& plot, const PlotFrame& frame, const ChartColors& colors) const
{
    if (plot.curves.empty())
        return;
    // Blended edges would leave seams between the stretches.
    painter.setRenderHint(QPainter::Antialiasing, false);
    const QFontMetricsF metrics(painter.font());
    const auto count = static_cast<double>(plot.curves.size());
    const double pitch = std::min(frame.area.height() / count, std::max(frame.area.height() / 2 / count, 30.0));
    const bool namesCurves = (plot.namesRuns || plot.shape == Plot::Shape::Custom) && pitch >= metrics.height();
    const double nameWidth = metrics.horizontalAdvance(u"000000000"_s);

    double top = frame.area.bottom() - (count * pitch);
    for (const Curve& curve : plot.curves) {
        const QRectF band(frame.area.left(), top, frame.area.width(), pitch * 0.86);
        paintStrip(painter, curve, {band, frame.time});
        if (namesCurves) {
            const QString name = metrics.elidedText(printable(curve.label), Qt::ElideMiddle, nameWidth);
            painter.setPen(mixed(QColor(curve.color), colors.text, 0.25F));
            painter.drawText(QPointF(band.left() - 5 - metrics.horizontalAdvance(name),
                                     band.center().y() + (metrics.capHeight() / 2)),
                             name);
        }
        top += pitch;
    }
}

void StateStrips::paintStrip(QPainter& painter, const Curve& curve, const PlotFrame& strip) const
{
    constexpr double narrowest = 1.5;
    const QFontMetricsF metrics(painter.font());
    const QStringList& states = curve.series->states;
    // Stretches too short to see are widened and painted last, so that a state of one sample shows.
    std::vector<std::pair<double, int>> slivers;
    for (const StateStretch& stretch : stateStretches(curve, strip.time)) {
        QRectF box = strip.area;
        box.setLeft(strip.xOf(std::max(stretch.time.low, strip.time.low)));
        box.setRight(strip.xOf(std::min(stretch.time.high, strip.time.high)));
        if (box.width() < narrowest) {
            if (slivers.empty() || box.left() - slivers.back().first >= narrowest / 3)
                slivers.emplace_back(box.left(), stretch.state);
            continue;
        }
        const QColor color = m_colors.value(states[stretch.state]);
        // Where nothing is happening, the strip stays in the background.
        const bool isQuiet = color == QColor(neutralColor());
        painter.fillRect(box, isQuiet ? withAlpha(color, 50) : color);
        if (!isQuiet && box.width() > 2.5 * metrics.height() && box.height() >= metrics.height()) {
            painter.setPen(textColorOn(color));
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip,
                             metrics.elidedText(printable(states[stretch.state]), Qt::ElideRight, box.width() - 6));
        }
    }
    for (const auto& [left, state] : slivers)
        painter.fillRect(QRectF(left, strip.area.top(), narrowest, strip.area.height()), m_colors.value(states[state]));
}

} // namespace hws

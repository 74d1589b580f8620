#include "widgets/common/card_frame.h"

#include "widgets/common/theme.h"

#include <QPainter>
#include <QWidget>

namespace hws {

void paintCardFrame(QPainter& painter, const QWidget& card, bool isCurrent)
{
    const ChartColors colors = ChartColors::of(card.palette());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isCurrent ? colors.accent : mixed(colors.background, colors.text, 0.17F));
    painter.setBrush(colors.background);
    painter.drawRoundedRect(QRectF(card.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.restore();
}

} // namespace hws

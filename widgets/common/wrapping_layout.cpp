#include "widgets/common/wrapping_layout.h"

namespace hws {

WrappingLayout::~WrappingLayout()
{
    qDeleteAll(m_items);
}

int WrappingLayout::heightForWidth(int width) const
{
    int height = 0;
    for (const QRect& place : placesIn(width))
        height = std::max(height, place.bottom() + 1);
    return height;
}

void WrappingLayout::setGeometry(const QRect& rect)
{
    QLayout::setGeometry(rect);
    const QList<QRect> places = placesIn(rect.width());
    for (qsizetype index = 0; index < places.size(); ++index)
        m_items[index]->setGeometry(places[index].translated(rect.topLeft()));
}

QList<QRect> WrappingLayout::placesIn(int width) const
{
    constexpr int gap = 6;
    int lineHeight = 0;
    for (const QLayoutItem* item : m_items)
        lineHeight = std::max(lineHeight, item->sizeHint().height());

    QList<QRect> places;
    QPoint next;
    for (const QLayoutItem* item : m_items) {
        const int itemWidth = std::min(item->sizeHint().width(), width);
        if (next.x() + itemWidth > width)
            next = {0, next.y() + lineHeight + gap};
        places << QRect(next, QSize(itemWidth, lineHeight));
        next.rx() += itemWidth + gap;
    }
    return places;
}

} // namespace hws

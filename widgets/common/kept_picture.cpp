#include "widgets/common/kept_picture.h"

#include "widgets/common/figure_text.h"

#include <QPainter>
#include <QWidget>

namespace hws {

const QPixmap& KeptPicture::pixmapFor(const QWidget& widget,
                                      const std::function<void(QPainter&, const ChartColors&)>& draw)
{
    const QSize pixels = widget.size() * widget.devicePixelRatioF();
    const ChartColors colors = ChartColors::of(widget.palette());
    if (!m_isStale && m_pixmap.size() == pixels && m_colors == colors && m_font == widget.font())
        return m_pixmap;

    m_colors = colors;
    m_font = widget.font();
    if (m_pixmap.size() != pixels)
        m_pixmap = QPixmap(pixels);
    // Qt reports a lack of memory with a null pixmap, which would pass for an empty chart.
    if (m_pixmap.isNull() && !pixels.isEmpty())
        throw std::bad_alloc();
    m_pixmap.setDevicePixelRatio(widget.devicePixelRatioF());
    m_pixmap.fill(colors.background);
    QPainter painter(&m_pixmap);
    painter.setFont(withoutColorFringes(m_font));
    draw(painter, colors);
    m_isStale = false;
    return m_pixmap;
}

} // namespace hws

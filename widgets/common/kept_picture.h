#pragma once

#include "widgets/common/theme.h"

#include <QFont>
#include <QPixmap>

#include <functional>

class QPainter;
class QWidget;

namespace hws {

/// What is slow to paint of a widget, kept as a pixmap, so that a cursor or a drag can be painted over it at no cost.
class KeptPicture
{
public:
    void invalidate() { m_isStale = true; }

    /// Calls `draw` first, on a filled background, unless the picture still suits the widget's size, colours and font.
    const QPixmap& pixmapFor(const QWidget& widget, const std::function<void(QPainter&, const ChartColors&)>& draw);

private:
    QPixmap m_pixmap;
    ChartColors m_colors;
    QFont m_font;
    bool m_isStale = true;
};

} // namespace hws

#include "widgets/common/viewer_style.h"

#include "core/model/text.h"
#include "widgets/common/icons.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace hws {

void ViewerStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                                const QWidget* widget) const
{
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    // Fusion outlines check boxes and menus in a darker shade of the window, which vanishes where the window is dark.
    const QColor window = option->palette.color(QPalette::Window);
    if ((element != PE_IndicatorCheckBox && element != PE_PanelMenu) || textColorOn(window) != Qt::white)
        return;
    painter->save();
    painter->setPen(mixed(window, Qt::white, 0.4F));
    painter->setBrush(Qt::NoBrush);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->drawRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5));
    painter->restore();
}

void ViewerStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    QProxyStyle::drawControl(element, option, painter, widget);
    if (element == CE_TabBarTabShape && option->state.testFlag(State_Selected))
        painter->fillRect(option->rect.adjusted(2, option->rect.height() - 2, -2, 0), option->palette.link());
}

QSize ViewerStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                    const QWidget* widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    return type == CT_ItemViewItem ? usual.expandedTo({0, option->fontMetrics.height() + 5}) : usual;
}

QIcon ViewerStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    if (icon == SP_TitleBarCloseButton || icon == SP_LineEditClearButton)
        return actionIcon(u"close"_s);
    if (icon == SP_TitleBarNormalButton)
        return actionIcon(u"copy"_s);
    return QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace hws

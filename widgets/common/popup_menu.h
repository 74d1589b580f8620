#pragma once

#include <QMenu>

namespace hws {

/// For QMenu::popup(). It deletes itself once it has closed.
inline QMenu* newPopupMenu(QWidget* parent)
{
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

} // namespace hws

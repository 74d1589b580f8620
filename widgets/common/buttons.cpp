#include "widgets/common/buttons.h"

#include "widgets/common/icons.h"

namespace hws {

QToolButton* iconButton(const QString& iconName, const QString& text, QWidget* parent)
{
    auto* button = new QToolButton(parent);
    button->setIcon(actionIcon(iconName));
    button->setAutoRaise(true);
    button->setText(text);
    button->setToolTip(text);
    return button;
}

QToolButton* wordButton(const QString& word, const QString& tooltip, QWidget* parent)
{
    auto* button = new QToolButton(parent);
    button->setAutoRaise(true);
    button->setText(word);
    button->setObjectName(word);
    button->setToolTip(tooltip);
    return button;
}

} // namespace hws

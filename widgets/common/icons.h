#pragma once

#include <QIcon>

class QToolButton;
class QWidget;

namespace hws {

/// resources/icons/actions/NAME.svg, in the text colour of whichever theme is in force when it is painted.
QIcon actionIcon(const QString& name);

QIcon applicationIcon();

/// A dot that stands for a curve.
QIcon colorIcon(const QColor& color);

/// A flat button that shows only its icon. `text` is its tooltip and its accessible name.
QToolButton* iconButton(const QString& iconName, const QString& text, QWidget* parent);
/// A flat button with a word in place of an icon.
QToolButton* wordButton(const QString& word, const QString& tooltip, QWidget* parent);

} // namespace hws

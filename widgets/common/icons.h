#pragma once

#include <QIcon>

namespace hws {

/// resources/icons/actions/NAME.svg, in the text colour of whichever theme is in force when it is painted.
QIcon actionIcon(const QString& name);

QIcon applicationIcon();

/// A dot that stands for a curve.
QIcon colorIcon(const QColor& color);

} // namespace hws

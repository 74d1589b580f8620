#pragma once

#include <QToolButton>

namespace hws {

/// A flat button that shows only its icon. `text` is its tooltip and its accessible name.
QToolButton* iconButton(const QString& iconName, const QString& text, QWidget* parent);
/// A flat button with a word in place of an icon.
QToolButton* wordButton(const QString& word, const QString& tooltip, QWidget* parent);

} // namespace hws

#pragma once

class QLabel;
class QString;
class QWidget;

namespace hws {

// Each shows plain text that wraps, and asks for no width of its own.

QLabel* wrappingLabel(const QString& text, QWidget* parent);
/// In the muted colour of whichever theme is in force.
QLabel* mutedLabel(const QString& text, QWidget* parent);
/// A little larger than usual, and its text can be selected.
QLabel* leadLabel(const QString& text, QWidget* parent);
/// Bold, and `scale` times the usual size.
QLabel* headingLabel(const QString& text, double scale, QWidget* parent);

} // namespace hws

#pragma once

class QPainter;
class QWidget;

namespace hws {

/// Fills the widget with a card's rounded background.
void paintCardFrame(QPainter& painter, const QWidget& card, bool isCurrent);

} // namespace hws

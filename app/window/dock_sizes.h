#pragma once

#include <QList>

class QDockWidget;
class QMainWindow;

namespace hws {

/// Gives docks that stand above each other the room that their panels ask for. Where that is too much, the longest
/// share what the others leave; what is left over goes to the last.
void fitColumnOfDocks(QMainWindow& window, const QList<QDockWidget*>& column);

} // namespace hws

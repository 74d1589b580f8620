#pragma once

#include <QJsonObject>

class QWidget;

namespace hws {
class MainWindow;
}

namespace hws::bench {

/// Waits for the load, opens the All tab, and returns once its charts are painted. Throws Error without any.
void awaitCharts(MainWindow& window);
/// Returns once the window is on the screen and painted.
void awaitPaint(QWidget& window);

/// "zoom", "zoom-baseline", "filter", "tab", "scroll" or "memory". Throws Error for any other name.
QJsonObject measure(MainWindow& window, const QString& name);

} // namespace hws::bench

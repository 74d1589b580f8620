#pragma once

class QWidget;

namespace hws {

void showGestures(QWidget* window);
void showAbout(QWidget* window);

} // namespace hws

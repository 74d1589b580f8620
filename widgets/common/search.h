#pragma once

#include <QString>

class QLineEdit;
class QWidget;

namespace hws {

QLineEdit* searchField(const QString& placeholder, QWidget* parent);

} // namespace hws

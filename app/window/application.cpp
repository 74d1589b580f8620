#include "app/window/application.h"

namespace hws {

bool Application::notify(QObject* receiver, QEvent* event)
{
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::bad_alloc&) {
        m_reserve = QByteArray();
        emit ranOutOfMemory();
        return true;
    }
}

} // namespace hws

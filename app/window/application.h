#pragma once

#include <QApplication>

namespace hws {

/// Turns running out of memory while an event is handled, such as in painting, into a signal.
class Application : public QApplication
{
    Q_OBJECT

public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

signals:
    /// It comes in the middle of the event that failed, so whoever shows it connects with a queue.
    void ranOutOfMemory();

private:
    /// Showing the failure takes memory too, so this is given up for it.
    QByteArray m_reserve{qsizetype{16} << 20, Qt::Uninitialized};
};

} // namespace hws

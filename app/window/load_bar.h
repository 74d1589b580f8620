#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace hws {

class Loader;

/// What is loading, how far it is, and Stop.
class LoadBar : public QWidget
{
    Q_OBJECT

public:
    explicit LoadBar(Loader& loader, QWidget* parent = nullptr);

private:
    void showProgress();

    const Loader& m_loader;
    QLabel* m_title;
    QProgressBar* m_bar;
    QTimer m_poll;
};

} // namespace hws

#pragma once

#include "core/workspace/workspace.h"

#include <QWidget>

class QCheckBox;
class QToolButton;

namespace hws {

/// Stands for one series of a custom plot: its colour, its name, its events and a way to remove it.
class SeriesChip : public QWidget
{
    Q_OBJECT

public:
    SeriesChip(const QString& label, QWidget* parent);

    void setSeries(const CustomSeries& series, bool hasEvents);

signals:
    void colorRequested();
    void eventsToggled(bool shown);
    void removeRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QToolButton* m_color;
    QCheckBox* m_events;
};

} // namespace hws

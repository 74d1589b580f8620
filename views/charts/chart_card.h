#pragma once

#include "views/charts/session_chart.h"

namespace hws {

/// A chart under its title. The grid hands it one chart after another as the user scrolls.
class ChartCard : public QWidget
{
    Q_OBJECT

public:
    ChartCard(Session& session, QWidget* parent);

    void showChart(size_t chart);
    /// Index into the catalog.
    size_t chartIndex() const { return m_chartIndex; }
    SessionChart& chart() const { return *m_chart; }

    void setCurrent(bool isCurrent);

signals:
    void expandRequested();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    QRect titleArea() const;

    Session& m_session;
    SessionChart* m_chart;
    QToolButton* m_export;
    QToolButton* m_expand;
    size_t m_chartIndex = 0;
    bool m_isCurrent = false;
};

} // namespace hws

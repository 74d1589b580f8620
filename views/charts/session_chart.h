#pragma once

#include "views/session/session.h"
#include "widgets/chart/time_chart.h"

class QToolButton;

namespace hws {

/// A chart that shares the session's zoom, cursor and marked range.
class SessionChart : public TimeChart
{
    Q_OBJECT

public:
    SessionChart(Session& session, PlotStyle style, QWidget* parent);

    /// The session keeps the chart's own zoom under `key`.
    void showPlot(Plot plot, const QString& key);

    /// A button that opens the export menu.
    QToolButton* newExportButton(QWidget* parent);
    /// Exports and zooms.
    void showMenu(const QPoint& globalPosition);

signals:
    /// By the mouse or the keyboard.
    void used();

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void followSession();

    Session& m_session;
    QString m_key;
};

} // namespace hws

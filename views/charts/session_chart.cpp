#include "views/charts/session_chart.h"

#include "widgets/common/buttons.h"
#include "widgets/common/popup_menu.h"

#include <QContextMenuEvent>

namespace hws {

SessionChart::SessionChart(Session& session, PlotStyle style, QWidget* parent)
    : TimeChart(style, parent)
    , m_session(session)
{
    connect(this, &TimeChart::zoomRequested, &session,
            [this](const PlotZoom& zoom, bool isGradual) { m_session.setZoomOf(m_key, zoom, isGradual); });
    connect(this, &TimeChart::marked, &session, &Session::setMark);
    connect(this, &TimeChart::cursorMoved, &session, [this](std::optional<double> time) {
        if (m_session.workspace().linkedZoom)
            m_session.setCursor(time);
    });
    connect(&session, &Session::cursorChanged, this, [this] { setCursorTime(m_session.cursor()); });
    connect(&session, &Session::changed, this, &SessionChart::followSession);
    // A chart out of sight must not keep a closed run in memory.
    connect(&session, &Session::runsAboutToChange, this, [this] { setPlot({}); });
}

void SessionChart::showPlot(Plot plot, const QString& key)
{
    m_key = key;
    setPlot(std::move(plot));
    setCursorTime(m_session.cursor());
    followSession();
}

QToolButton* SessionChart::newExportButton(QWidget* parent)
{
    QToolButton* button = iconButton(u"export"_s, u"Export"_s, parent);
    button->setObjectName(u"export"_s);
    connect(button, &QToolButton::clicked, this, [this, button] {
        emit used();
        QMenu* menu = newPopupMenu(window());
        m_session.exporter().addActions(*menu, exportable());
        menu->popup(button->mapToGlobal(QPoint(button->width() - menu->sizeHint().width(), button->height())));
    });
    return button;
}

void SessionChart::showMenu(const QPoint& globalPosition)
{
    QMenu* menu = newPopupMenu(window());
    menu->addAction(u"&Reset Zoom"_s, this, [this] { emit zoomRequested({}, false); })
        ->setEnabled(zoom() != PlotZoom());
    menu->addAction(u"&Measure the Visible Range"_s, this, [this] { emit marked(visibleTime()); });
    menu->addSeparator();
    m_session.exporter().addActions(*menu, exportable());
    menu->popup(globalPosition);
}

void SessionChart::contextMenuEvent(QContextMenuEvent* event)
{
    showMenu(event->globalPos());
}

void SessionChart::mousePressEvent(QMouseEvent* event)
{
    emit used();
    TimeChart::mousePressEvent(event);
}

void SessionChart::focusInEvent(QFocusEvent* /*event*/)
{
    emit used();
}

void SessionChart::followSession()
{
    const Range wholeTime =
        m_session.workspace().linkedZoom ? widened(m_session.catalog().timeRange) : timeExtent(plot());
    setZoom(m_session.zoomOf(m_key), wholeTime);
    setMark(m_session.mark());
}

} // namespace hws

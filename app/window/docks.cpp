#include "app/window/docks.h"

#include "app/window/dock_sizes.h"
#include "app/window/tab_area.h"
#include "views/panels/filter_panel.h"
#include "views/panels/log_panel.h"
#include "views/panels/range_panel.h"
#include "views/panels/runs_panel.h"
#include "views/panels/warnings_panel.h"
#include "widgets/common/icons.h"

#include <QAction>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QMouseEvent>

namespace hws {

Docks::Docks(QMainWindow& window, Session& session, const TabArea& tabs)
    : m_window(window)
    , m_session(session)
    , m_tabs(tabs)
    , m_warnings(new WarningsPanel(session))
    , m_warningsAction(new QAction(actionIcon(u"warning"_s), {}, this))
{
    add(u"runs"_s, u"&Runs"_s, new RunsPanel(session));
    add(u"devices"_s, u"&Devices"_s, new FilterPanel(session, FilterPanel::Subject::Devices));
    add(u"metrics"_s, u"&Metrics"_s, new FilterPanel(session, FilterPanel::Subject::Metrics));
    add(u"range"_s, u"Range &Statistics"_s, new RangePanel(session, [&tabs] { return tabs.currentCurves(); }));
    add(u"warnings"_s, u"&Warnings"_s, m_warnings);
    add(u"log"_s, u"Job's &Log"_s, new LogPanel(session));
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.installEventFilter(this);
    for (const FilterPanel* panel : window.findChildren<FilterPanel*>())
        connect(panel, &FilterPanel::sizeHintChanged, this, &Docks::fitToContent, Qt::QueuedConnection);

    connect(&session, &Session::changed, this, [this](Changes changes) {
        // The Timeline has the figures itself.
        if (changes == Change::Mark && m_session.mark() && !m_tabs.showsTimeline())
            reveal(Statistics);
        if (changes & (Change::Runs | Change::Tab | Change::Selection))
            updateVisibility();
    });
    connect(m_warnings, &WarningsPanel::warningsChanged, this, &Docks::showWarningCount);
    connect(&session, &Session::logLineRequested, this, [this] { reveal(Log); });
    connect(m_warningsAction, &QAction::triggered, this, [this] { reveal(Warnings); });
    resetLayout();
    showWarningCount(false);
}

QList<QAction*> Docks::toggleActions() const
{
    QList<QAction*> actions;
    for (const Dock& dock : m_docks)
        actions << dock.toggle;
    return actions;
}

void Docks::focusSearch()
{
    reveal(Metrics);
    static_cast<FilterPanel*>(m_docks[Metrics].widget->widget())->focusSearch();
}

void Docks::restore(const preferences::WindowLayout& layout)
{
    if (!m_window.restoreState(layout.docks))
        return;
    for (const Dock& dock : m_docks)
        dock.toggle->setChecked(!layout.closedDocks.contains(dock.widget->objectName()));
    // It opens for the warnings of these runs, and not for those of the last start.
    m_docks[Warnings].toggle->setChecked(false);
    m_areSizedByUser = layout.areDocksSized;
    updateVisibility();
}

QStringList Docks::closedNames() const
{
    QStringList names;
    for (const Dock& dock : m_docks) {
        if (!dock.toggle->isChecked())
            names << dock.widget->objectName();
    }
    return names;
}

void Docks::resetLayout()
{
    for (const Name name : {Runs, Devices, Metrics, Statistics, Warnings, Log}) {
        const Dock& dock = m_docks[name];
        dock.widget->setFloating(false);
        m_window.removeDockWidget(dock.widget);
        m_window.addDockWidget(name < Statistics ? Qt::LeftDockWidgetArea : Qt::BottomDockWidgetArea, dock.widget,
                               Qt::Vertical);
        dock.toggle->setChecked(name != Statistics && name != Warnings);
    }
    m_areSizedByUser = false;
    m_window.tabifyDockWidget(m_docks[Warnings].widget, m_docks[Log].widget);
    updateVisibility();
}

bool Docks::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (watched != &m_window) {
        if (type == QEvent::Close)
            std::ranges::find(m_docks, watched, &Dock::widget)->toggle->setChecked(false);
    } else if (type == QEvent::Resize || type == QEvent::Show) {
        fitToContent();
    } else if (type == QEvent::MouseButtonPress) {
        // Only the gaps between docks belong to the window itself.
        m_areSizedByUser |= !m_window.childAt(static_cast<QMouseEvent*>(event)->position().toPoint());
    }
    return false;
}

void Docks::add(const QString& name, const QString& title, QWidget* panel)
{
    auto* widget = new QDockWidget(QString(title).remove(u'&'), &m_window);
    widget->setObjectName(name);
    widget->setWidget(panel);
    widget->installEventFilter(this);

    auto* toggle = new QAction(title, &m_window);
    toggle->setObjectName(name + u"Dock"_s);
    toggle->setCheckable(true);
    toggle->setShortcut(QKeySequence(u"Ctrl+%1"_s.arg(m_docks.size() + 1)));
    connect(toggle, &QAction::triggered, this, [this, widget](bool isWanted) {
        updateVisibility();
        if (isWanted) {
            widget->raise();
            widget->widget()->setFocus();
        }
    });
    m_docks.push_back({widget, toggle});
}

bool Docks::isUseful(Name name) const
{
    const bool hasRuns = !m_session.workspace().runs.empty();
    const bool hasCharts = !m_session.catalog().charts.empty();
    switch (name) {
    case Runs:
        return hasRuns && !m_tabs.isExpanded();
    case Devices:
    case Metrics:
        return hasCharts && !m_tabs.isExpanded();
    case Statistics:
        return hasCharts;
    case Warnings:
        return m_warnings->warningCount() > 0 && !m_tabs.isExpanded();
    case Log:
        return m_tabs.showsTimeline() && !shownLogs(m_session.workspace(), m_session.catalog().timeAxis).empty();
    }
    return false;
}

void Docks::reveal(Name name)
{
    m_docks[name].toggle->setChecked(true);
    updateVisibility();
    m_docks[name].widget->raise();
}

void Docks::updateVisibility()
{
    // Laid out one by one, the first dock to appear would take all the room and keep it.
    m_window.layout()->setEnabled(false);
    const bool wasLogHidden = m_docks[Log].widget->isHidden();
    for (const Name name : {Runs, Devices, Metrics, Statistics, Warnings, Log}) {
        m_docks[name].toggle->setEnabled(isUseful(name));
        m_docks[name].widget->setVisible(isUseful(name) && m_docks[name].toggle->isChecked());
    }
    m_window.layout()->setEnabled(true);
    m_window.layout()->activate();
    if (wasLogHidden && !m_docks[Log].widget->isHidden())
        m_docks[Log].widget->raise();
    fitToContent();
}

void Docks::fitToContent()
{
    if (m_areSizedByUser || !m_window.isVisible())
        return;
    m_window.layout()->activate();
    for (const Qt::DockWidgetArea side : {Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea}) {
        QList<QDockWidget*> column;
        for (const Dock& dock : m_docks) {
            if (!dock.widget->isHidden() && !dock.widget->isFloating() && m_window.dockWidgetArea(dock.widget) == side)
                column << dock.widget;
        }
        std::ranges::stable_sort(column, {}, &QWidget::y);
        // Docks in tabs or side by side are the user's own arrangement.
        if (std::ranges::all_of(column, [&](const QDockWidget* dock) { return dock->x() == column.first()->x(); }))
            fitColumnOfDocks(m_window, column);
    }
    m_window.layout()->activate();
}

void Docks::showWarningCount(bool isUrgent)
{
    m_warningsAction->setText(countText(m_warnings->warningCount(), u"warning"_s));
    m_warningsAction->setEnabled(m_warnings->warningCount() > 0);
    if (m_warnings->warningCount() == 0)
        m_docks[Warnings].toggle->setChecked(false);
    if (isUrgent)
        reveal(Warnings);
    else
        updateVisibility();
}

} // namespace hws

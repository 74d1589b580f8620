#include "app/window/commands.h"

#include "app/window/help.h"
#include "app/window/tab_area.h"
#include "core/workspace/presentation.h"
#include "views/panels/alignment_box.h"
#include "views/session/session.h"
#include "widgets/common/icons.h"

#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace hws {
namespace {

/// Returns what hides the button. Hiding the command itself would take it from its menu, and switch its keys off.
QAction* addToolButton(QToolBar& bar, QAction& command, const QString& label)
{
    command.setIcon(actionIcon(command.objectName()));
    command.setToolTip(u"%1 (%2)"_s.arg(command.toolTip(), command.shortcut().toString(QKeySequence::NativeText)));
    command.setIconText(label);
    auto* button = new QToolButton(&bar);
    button->setDefaultAction(&command);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setIconSize(bar.iconSize());
    button->setToolButtonStyle(label.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    return bar.addWidget(button);
}

} // namespace

Commands::Commands(Parts parts)
    : m_parts(std::move(parts))
    , m_hasRuns([this] { return !m_parts.session.workspace().runs.empty(); })
    , m_hasCharts([this] { return !m_parts.session.catalog().charts.empty(); })
    , m_hasTime([this] { return m_hasCharts() || m_parts.session.catalog().timeRange.span() > 0; })
{
    QMenuBar* bar = m_parts.window.menuBar();
    addFileMenu(*bar->addMenu(u"&File"_s));
    addEditMenu(*bar->addMenu(u"&Edit"_s));
    addViewMenu(*bar->addMenu(u"&View"_s));
    addZoomMenu(*bar->addMenu(u"&Zoom"_s));
    addHelpMenu(*bar->addMenu(u"&Help"_s));
    addToolBar();
    connect(&m_parts.session, &Session::changed, this, &Commands::updateActions);
    updateActions();
}

QAction* Commands::action(const QString& name) const
{
    return m_parts.window.menuBar()->findChild<QAction*>(name);
}

QAction* Commands::add(QMenu& menu, const Command& command)
{
    QAction* action = menu.addAction(command.text, this, command.run);
    action->setObjectName(command.name);
    action->setShortcuts(command.shortcuts);
    if (command.isEnabled)
        m_updates.emplace_back([action, isEnabled = command.isEnabled] { action->setEnabled(isEnabled()); });
    return action;
}

QAction* Commands::addSwitch(QMenu& menu, const Command& command, const Condition& isOn)
{
    QAction* action = add(menu, command);
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    m_updates.emplace_back([action, isOn] { action->setChecked(isOn()); });
    return action;
}

void Commands::updateActions()
{
    for (const std::function<void()>& update : m_updates)
        update();
}

void Commands::addHelpMenu(QMenu& menu)
{
    QWidget* window = &m_parts.window;
    add(menu, {u"gestures"_s, u"&Mouse and Keyboard"_s, {Qt::Key_F1}, [window] { showGestures(window); }});
    add(menu, {u"about"_s, u"&About hws-viewer"_s, {}, [window] { showAbout(window); }})
        ->setMenuRole(QAction::AboutRole);
}

void Commands::addToolBar()
{
    QToolBar* bar = m_parts.window.addToolBar(u"Toolbar"_s);
    bar->setObjectName(u"toolbar"_s);
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    const auto showWhile = [this](const Condition& isUseful, QAction* part) {
        m_updates.emplace_back([part, isUseful] { part->setVisible(isUseful()); });
    };
    const auto addButton = [this, bar](const QString& name, const QString& label = {}) {
        return addToolButton(*bar, *action(name), label);
    };
    addButton(u"open"_s, u"Open"_s);
    for (const QString& name : {u"reload"_s, u"follow"_s, u"save"_s})
        addButton(name);
    addButton(u"report"_s, u"Report"_s);

    const TabArea& tabs = m_parts.tabs;
    const Workspace& workspace = m_parts.session.workspace();
    const Condition showsTime = [&tabs] { return tabs.showsTime(); };
    showWhile(showsTime, bar->addSeparator());
    for (const QString& name : {u"back"_s, u"forward"_s, u"zoom-in"_s, u"zoom-out"_s, u"zoom-reset"_s})
        showWhile(showsTime, addButton(name));
    showWhile([&tabs] { return tabs.showsCharts(); }, addButton(u"link"_s, u"Linked"_s));
    showWhile([&tabs, &workspace] { return tabs.showsTime() && hasEventsToShow(workspace); },
              addButton(u"events"_s, u"Events"_s));

    auto* label = new QLabel(u" A&lign by "_s, bar);
    auto* alignment = new AlignmentBox(m_parts.session, bar);
    label->setBuddy(alignment);
    for (QAction* part : {bar->addSeparator(), bar->addWidget(label), bar->addWidget(alignment)})
        showWhile([&tabs, alignment] { return tabs.showsTime() && alignment->offersChoice(); }, part);
}

} // namespace hws

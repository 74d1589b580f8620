#include "app/window/commands.h"
#include "app/window/docks.h"
#include "app/window/file_opener.h"
#include "app/window/preferences.h"
#include "app/window/tab_area.h"
#include "views/charts/session_chart.h"
#include "widgets/chart/zoom_steps.h"

#include "app/window/settings_dialog.h"
#include "views/formula_dialog.h"
#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

namespace hws {
namespace {

bool showsEvents(const Workspace& workspace)
{
    return std::ranges::any_of(workspace.runs, &OpenRun::showEvents);
}

/// Off for all runs, or back on for the baseline.
void toggleEvents(Workspace& workspace)
{
    const bool wereShown = showsEvents(workspace);
    for (OpenRun& run : workspace.runs)
        run.showEvents = !wereShown && run.id == workspace.baseline;
}

} // namespace

void Commands::addEditMenu(QMenu& menu)
{
    PlotEditor& editor = m_parts.editor;
    Session& session = m_parts.session;
    QAction* undo = editor.history().createUndoAction(&menu, u"&Undo"_s);
    QAction* redo = editor.history().createRedoAction(&menu, u"&Redo"_s);
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    menu.addActions({undo, redo});
    menu.addSeparator();
    add(menu, {u"copyImage"_s,
               u"&Copy Chart as Image"_s,
               {u"Ctrl+Shift+C"_s},
               [this] { withPicture(&Exporter::copyImage); },
               m_hasTime});
    add(menu,
        {u"find"_s, u"&Find Metric"_s, {QKeySequence::Find}, [this] { m_parts.docks.focusSearch(); }, m_hasCharts});
    add(menu, {u"clearFilters"_s,
               u"C&lear Filters"_s,
               {},
               [&session] { session.edit(Change::Filters, [](Workspace& workspace) { workspace.filters = {}; }); },
               [&session] { return session.workspace().filters != Filters(); }});
    menu.addSeparator();
    add(menu, {u"derive"_s, u"&Derived Series…"_s, {u"Ctrl+D"_s}, [this] { askForFormulas(); }, m_hasCharts});
    add(menu, {u"newPlot"_s,
               u"&New Custom Plot…"_s,
               {QKeySequence::New},
               [this] { m_parts.tabs.newCustomPlot(); },
               m_hasCharts});
    add(menu, {u"importPlots"_s,
               u"&Import Custom Plots…"_s,
               {},
               [this] { m_parts.editor.askToImport(&m_parts.window); },
               m_hasCharts});
    add(menu, {u"exportPlots"_s,
               u"&Export Custom Plots…"_s,
               {},
               [&editor] { editor.askToExport(); },
               [&session] { return !session.workspace().customPlots.empty(); }});
}

void Commands::askForFormulas()
{
    auto* dialog = new FormulaDialog(m_parts.session.workspace(), &m_parts.window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_parts.loader.enqueue(
            [this, formulas = dialog->formulas()] { return startDeriving(m_parts.session.workspace(), formulas); });
    });
    dialog->open();
}

void Commands::addViewMenu(QMenu& menu)
{
    Session& session = m_parts.session;
    TabArea& tabs = m_parts.tabs;
    add(menu, {u"loadViews"_s, u"&Load Views…"_s, {}, [this] { m_parts.opener.askForViews(); }});
    add(menu,
        {u"defaultViews"_s,
         u"Default &Views"_s,
         {},
         [&session] { session.edit(Change::Views, [](Workspace& workspace) { workspace.views = defaultViews(); }); },
         [&session, usual = defaultViews()] { return session.workspace().views != usual; }});
    add(menu,
        {u"nextTab"_s, u"&Next Tab"_s, {u"Ctrl+Tab"_s, u"Ctrl+PgDown"_s}, [&tabs] { tabs.stepTab(1); }, m_hasRuns});
    add(menu, {u"previousTab"_s,
               u"&Previous Tab"_s,
               {u"Ctrl+Shift+Tab"_s, u"Ctrl+PgUp"_s},
               [&tabs] { tabs.stepTab(-1); },
               m_hasRuns});
    add(menu, {u"focusPage"_s, u"&Go to the Charts"_s, {Qt::Key_F6}, [&tabs] { tabs.setFocus(); }, m_hasRuns});
    menu.addSeparator();
    addSwitch(menu,
              {u"events"_s,
               u"Show &Events"_s,
               {u"Ctrl+T"_s},
               [&session] { session.edit(Change::Events, toggleEvents); },
               m_hasCharts},
              [&session] { return showsEvents(session.workspace()); });
    addSwitch(menu,
              {u"samplerEvents"_s,
               u"Show Where &Sampling Starts and Stops"_s,
               {},
               [&session] {
                   session.edit(Change::Events, [](Workspace& workspace) {
                       workspace.showsSamplerEvents = !workspace.showsSamplerEvents;
                   });
               },
               m_hasCharts},
              [&session] { return session.workspace().showsSamplerEvents; });
    add(menu, {u"settings"_s,
               u"&Idle, Work and Cost…"_s,
               {},
               [this] { askForSettings(m_parts.session, &m_parts.window); },
               m_hasRuns});
    menu.addSeparator();
    menu.addActions(m_parts.docks.toggleActions());
    add(menu, {u"resetLayout"_s, u"Reset Lay&out"_s, {}, [this] {
                   m_parts.docks.resetLayout();
                   m_parts.window.findChild<QToolBar*>(u"toolbar"_s)->show();
               }});
    menu.addSeparator();
    addThemeMenu(*menu.addMenu(u"&Theme"_s));
    add(menu, {u"fullScreen"_s, u"&Full Screen"_s, {Qt::Key_F11}, [this] {
                   m_parts.window.setWindowState(m_parts.window.windowState() ^ Qt::WindowFullScreen);
               }});
}

void Commands::addThemeMenu(QMenu& menu)
{
    auto* group = new QActionGroup(this);
    const Theme current = preferences::theme();
    const auto addTheme = [&](const QString& name, const QString& text, Theme theme) {
        QAction* action = group->addAction(add(menu, {name, text, {}, [theme] {
                                                          preferences::setTheme(theme);
                                                          applyTheme(theme);
                                                      }}));
        action->setCheckable(true);
        action->setChecked(theme == current);
    };
    addTheme(u"systemTheme"_s, u"&System"_s, Theme::System);
    addTheme(u"lightTheme"_s, u"&Light"_s, Theme::Light);
    addTheme(u"darkTheme"_s, u"&Dark"_s, Theme::Dark);
}

void Commands::addZoomMenu(QMenu& menu)
{
    Session& session = m_parts.session;
    add(menu, {u"back"_s,
               u"&Back"_s,
               {u"Alt+Left"_s},
               [&session] { session.stepZoom(-1); },
               [&session] { return session.canStepZoom(-1); }});
    add(menu, {u"forward"_s,
               u"&Forward"_s,
               {u"Alt+Right"_s},
               [&session] { session.stepZoom(1); },
               [&session] { return session.canStepZoom(1); }});
    add(menu, {u"zoom-reset"_s,
               u"R&eset Zoom"_s,
               {u"Ctrl+0"_s},
               [&session] { session.resetZoom(); },
               [&session] { return session.isZoomed(); }});
    menu.addSeparator();
    add(menu, {u"zoom-in"_s, u"Zoom &In"_s, {u"Ctrl++"_s, u"Ctrl+="_s}, [this] { zoomTime(0.5, 0); }, m_hasTime});
    add(menu, {u"zoom-out"_s, u"Zoom &Out"_s, {u"Ctrl+-"_s}, [this] { zoomTime(2, 0); }, m_hasTime});
    add(menu, {u"panLeft"_s, u"Pan &Left"_s, {u"Ctrl+Left"_s}, [this] { zoomTime(1, -0.25); }, m_hasTime});
    add(menu, {u"panRight"_s, u"Pan &Right"_s, {u"Ctrl+Right"_s}, [this] { zoomTime(1, 0.25); }, m_hasTime});
    menu.addSeparator();
    const auto addValueStep = [&](const QString& name, const QString& text, const QString& keys, double factor,
                                  double shift) {
        add(menu, {name,
                   text,
                   {keys},
                   [this, factor, shift] {
                       if (SessionChart* chart = m_parts.tabs.currentChart())
                           chart->step(Qt::Vertical, factor, shift);
                   },
                   m_hasCharts});
    };
    addValueStep(u"valuesIn"_s, u"Zoom &Values In"_s, u"Ctrl+Shift+Up"_s, 0.5, 0);
    addValueStep(u"valuesOut"_s, u"Zoom V&alues Out"_s, u"Ctrl+Shift+Down"_s, 2, 0);
    addValueStep(u"panUp"_s, u"Pan &Up"_s, u"Ctrl+Up"_s, 1, 0.25);
    addValueStep(u"panDown"_s, u"Pan &Down"_s, u"Ctrl+Down"_s, 1, -0.25);
    menu.addSeparator();
    addSwitch(menu,
              {u"link"_s,
               u"Lin&k Zoom and Cursor"_s,
               {u"Ctrl+L"_s},
               [&session] { session.setLinkedZoom(!session.workspace().linkedZoom); },
               m_hasCharts},
              [&session] { return session.workspace().linkedZoom; });
    add(menu, {u"mark"_s,
               u"&Measure the Visible Range"_s,
               {u"Ctrl+M"_s},
               [this, &session] {
                   const SessionChart* chart = m_parts.tabs.currentChart();
                   session.setMark(chart ? chart->visibleTime() : session.visibleTime());
               },
               m_hasCharts});
    add(menu, {u"clearMark"_s,
               u"&Clear the Measured Range"_s,
               {u"Ctrl+Shift+M"_s},
               [&session] { session.setMark(std::nullopt); },
               [&session] { return session.mark().has_value(); }});
}

void Commands::zoomTime(double factor, double shift)
{
    Session& session = m_parts.session;
    if (SessionChart* chart = m_parts.tabs.currentChart())
        chart->step(Qt::Horizontal, factor, shift);
    else
        session.setZoom(zoomWithin(stepped(session.visibleTime(), factor, shift), session.catalog().timeRange), true);
}

} // namespace hws

#include "views/panels/runs_menu.h"

#include "core/workspace/charts/run_colors.h"
#include "views/panels/runs_model.h"
#include "views/session/color_question.h"

#include <QTreeView>

namespace hws {

RunsMenu::RunsMenu(Session& session, QTreeView& table, QWidget* parent)
    : QMenu(parent)
    , m_session(session)
    , m_table(table)
{
    QAction* rename = addRunAction(u"rename"_s, u"Re&name"_s, [this] {
        m_table.edit(m_table.selectionModel()->selectedIndexes().first().siblingAtColumn(RunsModel::Label));
    });
    bindKey(rename, Qt::Key_F2);
    addRunAction(u"recolor"_s, u"&Colour…"_s, [this] { pickColor(); });
    addRunAction(u"showOnly"_s, u"Show &Only These"_s, [this] {
        const std::vector<RunId> chosen = chosenRuns();
        changeAllRuns(Change::Selection, [&](OpenRun& run) { run.selected = std::ranges::count(chosen, run.id) > 0; });
    });
    addRunAction(u"toggleEvents"_s, u"Switch &Events"_s, [this] {
        changeRuns(Change::Events, chosenRuns(), [](OpenRun& run) { run.showEvents = !run.showEvents; });
    });
    addSeparator();
    addRoleActions();
    addSeparator();
    for (const bool shown : {true, false}) {
        addAction(shown ? u"Events of &All Runs"_s : u"Events of No R&un"_s, this,
                  [this, shown] { changeAllRuns(Change::Events, [shown](OpenRun& run) { run.showEvents = shown; }); });
    }
    addSeparator();
    bindKey(addRunAction(u"removeRun"_s, u"&Remove"_s, [this] { removeChosen(); }), QKeySequence::Delete);
    addAction(u"C&lear All"_s, &session, &Session::closeAllRuns);

    const auto enableActions = [this] {
        for (QAction* action : m_runActions)
            action->setEnabled(m_table.selectionModel()->hasSelection());
    };
    connect(m_table.selectionModel(), &QItemSelectionModel::selectionChanged, this, enableActions);
    connect(this, &QMenu::aboutToShow, this, [this, enableActions] {
        if (m_session.workspace().runs.size() == 1)
            m_table.selectAll();
        enableActions();
    });
}

void RunsMenu::selectAllRuns(bool selected)
{
    changeAllRuns(Change::Selection, [selected](OpenRun& run) { run.selected = selected; });
}

void RunsMenu::addRoleActions()
{
    addRunAction(u"makeBaseline"_s, u"Make &Baseline"_s, [this] {
        m_session.edit(Change::Selection | Change::Events,
                       [run = chosenRuns().front()](Workspace& workspace) { workspace.setBaseline(run); });
    });
    const auto addRepeat = [this](const QString& name, const QString& text, Repeat repeat) {
        addRunAction(name, text, [this, repeat] {
            changeRuns(Change::Selection, chosenRuns(), [repeat](OpenRun& run) {
                run.repeat = repeat;
                run.setting.clear();
            });
            m_session.edit(Change::Labels, colorRunsByGroup);
        });
    };
    addRepeat(u"repeatOfBaseline"_s, u"Mark as Repeats of the Ba&seline"_s, Repeat::OfBaseline);
    addRepeat(u"repeatOfCandidate"_s, u"Mark as Repeats of the Can&didate"_s, Repeat::OfCandidate);
    addRepeat(u"noRepeat"_s, u"Un&mark Repeats"_s, Repeat::None);
}

QAction* RunsMenu::addRunAction(const QString& name, const QString& text, const std::function<void()>& triggered)
{
    QAction* action = addAction(text, this, [this, triggered] {
        // A load that ends while the menu is open clears the highlight.
        if (m_table.selectionModel()->hasSelection())
            triggered();
    });
    action->setObjectName(name);
    m_runActions << action;
    return action;
}

void RunsMenu::bindKey(QAction* action, const QKeySequence& key)
{
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetShortcut);
    m_table.addAction(action);
}

std::vector<RunId> RunsMenu::chosenRuns() const
{
    std::vector<RunId> runs;
    for (const QModelIndex& row : m_table.selectionModel()->selectedIndexes()) {
        if (row.column() == RunsModel::Label)
            runs.push_back(m_session.workspace().runs[row.row()].id);
    }
    return runs;
}

void RunsMenu::changeRuns(Changes changes, const std::vector<RunId>& runs, const std::function<void(OpenRun&)>& change)
{
    changeAllRuns(changes, [&](OpenRun& run) {
        if (std::ranges::count(runs, run.id) > 0)
            change(run);
    });
}

void RunsMenu::changeAllRuns(Changes changes, const std::function<void(OpenRun&)>& change)
{
    m_session.edit(changes, [&change](Workspace& workspace) { std::ranges::for_each(workspace.runs, change); });
}

void RunsMenu::pickColor()
{
    const std::vector<RunId> runs = chosenRuns();
    askForColor(m_session, &m_table, m_session.workspace().findRun(runs.front())->color,
                [this, runs](const QString& color) {
                    changeRuns(Change::Labels, runs, [&color](OpenRun& run) { run.color = color; });
                });
}

void RunsMenu::removeChosen()
{
    m_session.edit(Change::Runs | Change::Selection | Change::CustomPlots, [runs = chosenRuns()](Workspace& workspace) {
        for (const RunId run : runs)
            workspace.removeRun(run);
    });
}

} // namespace hws

#include "views/panels/runs_panel.h"

#include "views/panels/runs_model.h"
#include "widgets/common/icons.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QHeaderView>
#include <QMenu>
#include <QToolButton>
#include <QTreeView>

namespace hws {

RunsPanel::RunsPanel(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_table(new QTreeView(this))
    , m_menu(new QMenu(this))
{
    m_table->setModel(new RunsModel(session, this));
    m_table->setAccessibleName(u"Runs"_s);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAllColumnsShowFocus(true);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    m_table->setMinimumHeight(48);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(RunsModel::Label, QHeaderView::Stretch);
    m_table->header()->setResizeContentsPrecision(40);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this](const QPoint& position) { m_menu->popup(m_table->viewport()->mapToGlobal(position)); });
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & (Change::Runs | Change::Selection))
            fitColumns();
    });
    fillMenu();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 0, 2);
    layout->setSpacing(2);
    layout->addLayout(newButtonRow());
    layout->addWidget(m_table);
    setFocusProxy(m_table);
}

QSize RunsPanel::sizeHint() const
{
    return {fontMetrics().height() * 16, fontMetrics().height() * 8};
}

QLayout* RunsPanel::newButtonRow()
{
    QToolButton* more = iconButton(u"more"_s, u"Edit"_s, this);
    more->setToolTip(u"Rename, recolour or remove runs, and choose the baseline"_s);
    more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(more, &QToolButton::clicked, this,
            [this, more] { m_menu->popup(more->mapToGlobal(QPoint(0, more->height()))); });

    auto* row = new QHBoxLayout;
    row->addWidget(more);
    row->addStretch();
    for (const bool selected : {true, false}) {
        auto* button = new QToolButton(this);
        button->setText(selected ? u"All"_s : u"None"_s);
        button->setObjectName(button->text());
        button->setToolTip(selected ? u"Show all runs"_s : u"Hide all runs"_s);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, selected] {
            changeAllRuns(Change::Selection, [selected](OpenRun& run) { run.selected = selected; });
        });
        row->addWidget(button);
    }
    return row;
}

void RunsPanel::fillMenu()
{
    addRunAction(u"rename"_s, u"Re&name\tF2"_s, [this] {
        m_table->edit(m_table->selectionModel()->selectedIndexes().first().siblingAtColumn(RunsModel::Label));
    });
    addRunAction(u"recolor"_s, u"&Colour…"_s, [this] { pickColor(); });
    addRunAction(u"showOnly"_s, u"Show &Only These"_s, [this] {
        const std::vector<RunId> chosen = chosenRuns();
        changeAllRuns(Change::Selection, [&](OpenRun& run) { run.selected = std::ranges::count(chosen, run.id) > 0; });
    });
    addRunAction(u"toggleEvents"_s, u"Switch &Events"_s, [this] {
        changeRuns(Change::Events, chosenRuns(), [](OpenRun& run) { run.showEvents = !run.showEvents; });
    });
    m_menu->addSeparator();
    addRoleActions();
    m_menu->addSeparator();
    for (const bool shown : {true, false}) {
        m_menu->addAction(shown ? u"Events of &All Runs"_s : u"Events of No R&un"_s, this, [this, shown] {
            changeAllRuns(Change::Events, [shown](OpenRun& run) { run.showEvents = shown; });
        });
    }
    m_menu->addSeparator();
    QAction* remove = addRunAction(u"removeRun"_s, u"&Remove"_s, [this] { removeChosen(); });
    remove->setShortcut(QKeySequence::Delete);
    remove->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(remove);
    m_menu->addAction(u"C&lear All"_s, this, [this] { closeAllRuns(m_session); });

    const auto enableActions = [this] {
        for (QAction* action : m_runActions)
            action->setEnabled(m_table->selectionModel()->hasSelection());
    };
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, enableActions);
    connect(m_menu, &QMenu::aboutToShow, this, [this, enableActions] {
        if (m_session.workspace().runs.size() == 1)
            m_table->selectAll();
        enableActions();
    });
}

void RunsPanel::addRoleActions()
{
    addRunAction(u"makeBaseline"_s, u"Make &Baseline"_s, [this] {
        m_session.edit(Change::Selection | Change::Events,
                       [run = chosenRuns().front()](Workspace& workspace) { workspace.setBaseline(run); });
    });
    const auto addRepeat = [this](const QString& name, const QString& text, OpenRun::Repeat repeat) {
        addRunAction(name, text, [this, repeat] {
            changeRuns(Change::Selection, chosenRuns(), [repeat](OpenRun& run) { run.repeat = repeat; });
        });
    };
    addRepeat(u"repeatOfBaseline"_s, u"Mark as Repeats of the Ba&seline"_s, OpenRun::Repeat::OfBaseline);
    addRepeat(u"repeatOfCandidate"_s, u"Mark as Repeats of the Can&didate"_s, OpenRun::Repeat::OfCandidate);
    addRepeat(u"noRepeat"_s, u"Un&mark Repeats"_s, OpenRun::Repeat::None);
}

QAction* RunsPanel::addRunAction(const QString& name, const QString& text, const std::function<void()>& triggered)
{
    QAction* action = m_menu->addAction(text, this, [this, triggered] {
        // A load that ends while the menu is open clears the highlight.
        if (m_table->selectionModel()->hasSelection())
            triggered();
    });
    action->setObjectName(name);
    m_runActions << action;
    return action;
}

void RunsPanel::fitColumns()
{
    m_table->setColumnHidden(RunsModel::Role, !m_session.workspace().isComparison());
    m_table->setColumnHidden(RunsModel::Events, m_session.catalog().charts.empty());
    m_table->resizeColumnToContents(RunsModel::Role);
    m_table->resizeColumnToContents(RunsModel::Events);
}

std::vector<RunId> RunsPanel::chosenRuns() const
{
    std::vector<RunId> runs;
    for (const QModelIndex& row : m_table->selectionModel()->selectedIndexes()) {
        if (row.column() == RunsModel::Label)
            runs.push_back(m_session.workspace().runs[row.row()].id);
    }
    return runs;
}

void RunsPanel::changeRuns(Changes changes, const std::vector<RunId>& runs, const std::function<void(OpenRun&)>& change)
{
    changeAllRuns(changes, [&](OpenRun& run) {
        if (std::ranges::count(runs, run.id) > 0)
            change(run);
    });
}

void RunsPanel::changeAllRuns(Changes changes, const std::function<void(OpenRun&)>& change)
{
    m_session.edit(changes, [&change](Workspace& workspace) { std::ranges::for_each(workspace.runs, change); });
}

void RunsPanel::pickColor()
{
    const std::vector<RunId> runs = chosenRuns();
    auto* dialog = new QColorDialog(QColor(m_session.workspace().findRun(runs.front())->color), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this, runs](const QColor& color) {
        changeRuns(Change::Labels, runs, [&color](OpenRun& run) { run.color = color.name(); });
    });
    dialog->open();
}

void RunsPanel::removeChosen()
{
    m_session.edit(Change::Runs | Change::Selection | Change::CustomPlots, [runs = chosenRuns()](Workspace& workspace) {
        for (const RunId run : runs)
            workspace.removeRun(run);
    });
}

void closeAllRuns(Session& session)
{
    Workspace empty;
    empty.views = session.workspace().views;
    session.replace(std::move(empty));
}

} // namespace hws

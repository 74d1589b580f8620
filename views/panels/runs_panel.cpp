#include "views/panels/runs_panel.h"

#include "core/workspace/presentation.h"
#include "views/panels/runs_menu.h"
#include "views/panels/runs_model.h"
#include "widgets/common/buttons.h"
#include "widgets/common/tree_size.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeView>

namespace hws {

RunsPanel::RunsPanel(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_table(new QTreeView(this))
    , m_buttons(newButtonRow())
{
    m_table->setModel(new RunsModel(session, this));
    m_menu = new RunsMenu(session, *m_table, this);
    m_table->setAccessibleName(u"Runs"_s);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAllColumnsShowFocus(true);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked);
    m_table->setMinimumHeight(fontMetrics().height());
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(RunsModel::Label, QHeaderView::Stretch);
    m_table->header()->setResizeContentsPrecision(40);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this](const QPoint& position) { m_menu->popup(m_table->viewport()->mapToGlobal(position)); });
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & (Change::Runs | Change::Selection | Change::Events))
            fitColumns();
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 0, 2);
    layout->setSpacing(2);
    layout->addWidget(m_buttons);
    layout->addWidget(m_table);
    setFocusProxy(m_table);
}

QSize RunsPanel::sizeHint() const
{
    const int buttons = m_buttons->isHidden() ? 0 : m_buttons->sizeHint().height() + layout()->spacing();
    return sizeOfRows(*m_table).grownBy(layout()->contentsMargins()) + QSize(0, buttons);
}

QWidget* RunsPanel::newButtonRow()
{
    QToolButton* more = iconButton(u"more"_s, u"Edit"_s, this);
    more->setToolTip(u"Rename, recolour or remove runs, and choose the baseline"_s);
    more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(more, &QToolButton::clicked, this,
            [this, more] { m_menu->popup(more->mapToGlobal(QPoint(0, more->height()))); });

    auto* buttons = new QWidget(this);
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->addWidget(more);
    row->addStretch();
    for (const bool selected : {true, false}) {
        QToolButton* button =
            selected ? wordButton(u"All"_s, u"Show all runs"_s, this) : wordButton(u"None"_s, u"Hide all runs"_s, this);
        connect(button, &QToolButton::clicked, this, [this, selected] { m_menu->selectAllRuns(selected); });
        row->addWidget(button);
    }
    return buttons;
}

void RunsPanel::fitColumns()
{
    const Workspace& workspace = m_session.workspace();
    const bool hasSeveral = workspace.isComparison();
    m_buttons->setVisible(hasSeveral);
    m_table->setHeaderHidden(!hasSeveral);
    m_table->setColumnHidden(RunsModel::Role, !hasSeveral);
    // The toolbar switches the events of a lone run.
    m_table->setColumnHidden(RunsModel::Events, !hasSeveral || !hasEventsToShow(workspace));
    m_table->resizeColumnToContents(RunsModel::Role);
    m_table->resizeColumnToContents(RunsModel::Events);
}

} // namespace hws

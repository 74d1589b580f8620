#include "views/panels/log_panel.h"

#include "core/model/phase_rule.h"
#include "core/workspace/settings/table.h"
#include "widgets/common/copyable_table.h"
#include "widgets/common/popup_menu.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QInputDialog>
#include <QLineEdit>
#include <QScrollBar>
#include <QTimer>

namespace hws {

LogPanel::LogPanel(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_run(new QComboBox(this))
    , m_search(new QLineEdit(this))
    , m_keepsAll(new QCheckBox(setting::allLogLines.label, this))
    , m_model(new LogModel(this))
    , m_table(new CopyableTable(this))
{
    m_run->setAccessibleName(u"Run"_s);
    m_search->setObjectName(u"logSearch"_s);
    m_search->setPlaceholderText(u"Search the log"_s);
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_keepsAll->setObjectName(setting::allLogLines.name);
    m_keepsAll->setToolTip(u"Logs hold secrets. Without this, only the lines that name a phase or a part of the "
                           u"ledger go into a report or a workspace."_s);
    m_table->setObjectName(u"logLines"_s);
    m_table->setAccessibleName(u"Lines of the log"_s);
    m_table->setModel(m_model);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(u"000 h 00 min 00.000 s"_s));
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);

    auto* top = new QHBoxLayout;
    top->addWidget(m_run);
    top->addWidget(m_search, 1);
    top->addWidget(m_keepsAll);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 2);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_table);
    setFocusProxy(m_search);

    // A search through millions of lines waits for a pause in the typing.
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(200);
    connect(m_search, &QLineEdit::textEdited, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, &LogPanel::showLines);
    connect(m_run, &QComboBox::activated, this, &LogPanel::showLines);
    connect(m_keepsAll, &QCheckBox::clicked, this, [&session](bool keepsAll) {
        session.edit(Change::Settings, [&](Workspace& workspace) {
            workspace.settings.set(setting::allLogLines, keepsAll ? QStringList{u"on"_s} : QStringList());
        });
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &LogPanel::goToMoment);
    connect(m_table, &QTableView::clicked, this, &LogPanel::goToMoment);
    connect(m_table, &QWidget::customContextMenuRequested, this, &LogPanel::showMenu);
    connect(&session, &Session::logLineRequested, this, &LogPanel::selectLine);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & (Change::Runs | Change::Selection | Change::Labels))
            listLogs();
        m_keepsAll->setChecked(m_session.workspace().settings.has(setting::allLogLines));
    });
}

QSize LogPanel::sizeHint() const
{
    return {600, fontMetrics().height() * 8};
}

void LogPanel::listLogs()
{
    const RunId shown = m_model->shown().run;
    const int scrolled = m_table->verticalScrollBar()->value();
    m_logs = shownLogs(m_session.workspace(), m_session.catalog().timeAxis);
    m_run->clear();
    for (const ShownLog& log : m_logs) {
        m_run->addItem(printable(log.label));
        if (log.run == shown)
            m_run->setCurrentIndex(m_run->count() - 1);
    }
    m_run->setVisible(m_logs.size() > 1);
    showLines();
    m_table->verticalScrollBar()->setValue(scrolled);
}

void LogPanel::showLines()
{
    m_model->show(m_logs.empty() ? ShownLog() : m_logs[size_t(m_run->currentIndex())], m_search->text().simplified());
}

void LogPanel::selectLine(RunId run, size_t place)
{
    if (m_model->shown().run != run || !m_model->rowOf(place)) {
        m_run->setCurrentIndex(int(std::ranges::find(m_logs, run, &ShownLog::run) - m_logs.begin()));
        m_search->clear();
        showLines();
    }
    const QModelIndex line = m_model->index(m_model->rowOf(place).value_or(0), 1);
    m_table->setCurrentIndex(line);
    m_table->scrollTo(line, QAbstractItemView::PositionAtCenter);
}

void LogPanel::goToMoment(const QModelIndex& index)
{
    if (!index.isValid())
        return;
    const ShownLog& shown = m_model->shown();
    const double time = shown.log->times[m_model->placeOf(index.row())] + shown.offset;
    if (const Range visible = m_session.visibleTime(); !visible.contains(time) && m_session.isZoomed())
        m_session.setZoom(visible.shifted(time - visible.low - visible.span() / 2));
    m_session.setCursor(time);
}

void LogPanel::showMenu(QPoint position)
{
    const QModelIndex index = m_table->indexAt(position);
    if (!index.isValid())
        return;
    const ShownLog& shown = m_model->shown();
    const QString message = shown.log->messageOf(m_model->placeOf(index.row()));
    const QStringList rules = m_session.workspace().findRun(shown.run)->run->sources.front().log.phaseRules;
    QMenu* menu = newPopupMenu(window());
    menu->addAction(u"Begin a &Phase at Lines like This…"_s, this,
                    [this, message, rules] { askForPhase(message, rules); });
    if (!rules.isEmpty())
        menu->addAction(u"&Remove the Phases from Lines"_s, this, [this] { emit m_session.phaseRulesRequested({}); });
    menu->addAction(u"&Copy"_s, m_table, &CopyableTable::copySelection);
    menu->popup(m_table->viewport()->mapToGlobal(position));
}

void LogPanel::askForPhase(const QString& message, const QStringList& rules)
{
    auto* dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Name the Phase"_s);
    dialog->setLabelText(u"Each line that differs from this one only in its numbers begins the phase:"_s);
    dialog->setTextValue(
        message.section(u' ', 0, 1).removeIf([](QChar each) { return !each.isLetter() && each != u' '; }).trimmed());
    connect(dialog, &QInputDialog::textValueSelected, this, [this, message, rules](QString name) {
        if (const QString rule = name.replace(u'=', u' ') + u'=' + patternOfLinesLike(message); PhaseRule::parse(rule))
            emit m_session.phaseRulesRequested(QStringList{rule} + rules);
    });
    dialog->open();
}

} // namespace hws

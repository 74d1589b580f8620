#include "views/custom/custom_plots_page.h"

#include "core/workspace/charts/custom_plots.h"
#include "views/custom/custom_card.h"
#include "widgets/common/buttons.h"
#include "widgets/common/plain_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>

namespace hws {

CustomPlotsPage::CustomPlotsPage(Session& session, PlotEditor& editor, QWidget* parent)
    : ChartPage(session, parent)
    , m_editor(editor)
    , m_scrollArea(new QScrollArea(this))
    , m_emptyNote(plainLabel({}, this))
{
    m_emptyNote->setAlignment(Qt::AlignCenter);
    m_emptyNote->setForegroundRole(QPalette::PlaceholderText);
    m_emptyNote->setMargin(60);
    m_emptyNote->setWordWrap(true);
    auto* content = new QWidget;
    m_column = new QVBoxLayout(content);
    m_column->setContentsMargins(10, 0, 10, 10);
    m_column->addWidget(m_emptyNote);
    m_column->addStretch(1);
    m_scrollArea->setWidget(content);
    m_scrollArea->setWidgetResizable(true);
    m_scrollArea->setFrameShape(QFrame::NoFrame);
    QScrollBar* bar = m_scrollArea->verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this, [this] { m_followsEnd = false; });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar] {
        if (m_followsEnd)
            bar->setValue(bar->maximum());
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(newToolRow());
    layout->addWidget(m_scrollArea);
}

void CustomPlotsPage::newPlot()
{
    m_editor.addPlot();
    m_followsEnd = true;
    m_cards.back()->pickSeries();
}

SessionChart* CustomPlotsPage::currentChart() const
{
    const auto isOnScreen = [](const CustomCard* card) { return card && !card->chart().visibleRegion().isEmpty(); };
    if (isOnScreen(m_lastUsed))
        return &m_lastUsed->chart();
    const auto first = std::ranges::find_if(m_cards, isOnScreen);
    return first == m_cards.end() ? nullptr : &(*first)->chart();
}

std::vector<Catalog::CurveRef> CustomPlotsPage::curves() const
{
    const Workspace& workspace = session().workspace();
    std::vector<Catalog::CurveRef> curves;
    for (size_t position = 0; position < workspace.customPlots.size(); ++position) {
        if (isPlotShown(position)) {
            const Plot plot = customPlot(workspace, session().catalog(), workspace.customPlots[position], position);
            std::ranges::copy(curveRefs(workspace, plot), std::back_inserter(curves));
        }
    }
    return curves;
}

void CustomPlotsPage::refresh(Changes changes)
{
    if (!(changes & (Change::Runs | Change::Labels | Change::Selection | Change::Filters | Change::CustomPlots)))
        return;
    const size_t count = session().workspace().customPlots.size();
    while (m_cards.size() < count)
        addCard();
    for (; m_cards.size() > count; m_cards.pop_back()) {
        m_column->removeWidget(m_cards.back());
        m_cards.back()->hide();
        m_cards.back()->deleteLater();
    }
    bool showsAny = false;
    for (size_t position = 0; position < count; ++position) {
        m_cards[position]->refresh();
        m_cards[position]->setVisible(isPlotShown(position));
        showsAny = showsAny || isPlotShown(position);
    }
    m_export->setEnabled(count > 0);
    m_emptyNote->setText(count == 0
                             ? u"A custom plot puts series of any devices and runs on one axis. Start with New Plot."_s
                             : u"No plots match the current filters."_s);
    m_emptyNote->setHidden(showsAny);
}

QLayout* CustomPlotsPage::newToolRow()
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 6, 10, 6);
    const auto addButton = [this, row](const QString& icon, const QString& text, const std::function<void()>& clicked) {
        QToolButton* button = iconButton(icon, text, this);
        button->setObjectName(icon + u"Plots"_s);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(button, &QToolButton::clicked, this, clicked);
        row->addWidget(button);
        return button;
    };
    setFocusProxy(addButton(u"add"_s, u"New Plot"_s, [this] { newPlot(); }));
    addButton(u"import"_s, u"Import…"_s, [this] { m_editor.askToImport(window()); });
    m_export = addButton(u"export"_s, u"Export…"_s, [this] { m_editor.askToExport(); });
    QToolButton* undo = addButton(u"undo"_s, u"Undo"_s, [this] { m_editor.history().undo(); });
    undo->setEnabled(m_editor.history().canUndo());
    connect(&m_editor.history(), &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    row->addStretch();
    return row;
}

void CustomPlotsPage::addCard()
{
    const size_t position = m_cards.size();
    auto* card = new CustomCard(session(), m_editor, position, m_scrollArea->widget());
    connect(card, &CustomCard::expandRequested, this,
            [this, position] { emit expandRequested(customPlotSource(session().workspace(), position)); });
    connect(&card->chart(), &SessionChart::used, this, [this, card] {
        m_lastUsed = card;
        m_followsEnd = false;
    });
    m_column->insertWidget(static_cast<int>(position), card);
    m_cards.push_back(card);
}

bool CustomPlotsPage::isPlotShown(size_t position) const
{
    const Workspace& workspace = session().workspace();
    return isShown(workspace, session().catalog(), session().visibility(), workspace.customPlots[position]);
}

} // namespace hws

#include "views/charts/view_page.h"

#include "views/charts/chart_grid.h"

#include <QBoxLayout>

namespace hws {

ViewPage::ViewPage(Session& session, QWidget* parent)
    : ChartPage(session, parent)
    , m_grid(new ChartGrid(session, this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_grid);
    setFocusProxy(m_grid);
    connect(m_grid, &ChartGrid::expandRequested, this,
            [this](size_t chart) { emit expandRequested(catalogChartSource(this->session().catalog(), chart)); });
}

void ViewPage::setView(const View& view)
{
    m_grid->setView(view);
    if (isVisible())
        m_grid->refresh({});
}

SessionChart* ViewPage::currentChart() const
{
    const ChartCard* card = m_grid->currentCard();
    return card ? &card->chart() : nullptr;
}

std::vector<Catalog::CurveRef> ViewPage::curves() const
{
    return shownCurves(session().catalog(), m_grid->view(), session().visibility());
}

void ViewPage::refresh(Changes changes)
{
    m_grid->refresh(changes);
}

void ViewPage::showEvent(QShowEvent* event)
{
    ChartPage::showEvent(event);
    m_grid->refresh({});
}

} // namespace hws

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
    return shownCurves(session(), m_grid->view());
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

std::vector<Catalog::CurveRef> shownCurves(const Session& session, const View& view)
{
    const Catalog& catalog = session.catalog();
    Visibility visibility = session.visibility();
    for (size_t metric = 0; metric < catalog.metrics.size(); ++metric) {
        if (!view.includes(catalog.metrics[metric].group, catalog.metrics[metric].metric))
            visibility.metrics[metric] = false;
    }
    std::vector<Catalog::CurveRef> curves;
    for (const Catalog::Chart& chart : catalog.charts) {
        if (visibility.shows(chart)) {
            std::ranges::copy_if(chart.curves, std::back_inserter(curves),
                                 [&](const Catalog::CurveRef& curve) { return visibility.runs[curve.run]; });
        }
    }
    return curves;
}

} // namespace hws

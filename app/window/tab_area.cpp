#include "app/window/tab_area.h"

#include "core/sheets/tab_plan.h"
#include "core/workspace/tracks/track_tree.h"
#include "views/charts/chart_grid.h"
#include "views/charts/expanded_page.h"
#include "views/charts/view_page.h"
#include "views/custom/custom_plots_page.h"
#include "views/results/heatmap_page.h"
#include "views/results/result_tabs.h"
#include "views/timeline/timeline_page.h"
#include "widgets/common/plain_text.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace hws {

TabArea::TabArea(Session& session, PlotEditor& editor, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_editor(editor)
    , m_bar(new QTabBar(this))
    , m_pages(new QStackedWidget(this))
    , m_results(new ResultTabs(session, m_pages))
{
    m_bar->setObjectName(u"tabs"_s);
    m_bar->setExpanding(false);
    m_bar->setDocumentMode(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_pages, 1);

    connect(m_bar, &QTabBar::currentChanged, this, &TabArea::openTab);
    connect(&session, &Session::changed, this, &TabArea::updateTabs);
    connect(&session, &Session::chartsRequested, this, &TabArea::showCharts);
    connect(&session, &Session::timelineRequested, this, &TabArea::showTimeline);
    connect(m_results, &ResultTabs::tabRequested, this, &TabArea::openTabNamed);
}

SessionPage* TabArea::currentPage() const
{
    return m_tabs.empty() ? nullptr : qobject_cast<SessionPage*>(m_pages->currentWidget());
}

SessionChart* TabArea::currentChart() const
{
    const auto* page = qobject_cast<ChartPage*>(currentPage());
    return page ? page->currentChart() : nullptr;
}

std::vector<Catalog::CurveRef> TabArea::currentCurves() const
{
    const auto* page = qobject_cast<ChartPage*>(currentPage());
    return page ? page->curves() : shownCurves(m_session.catalog(), View(), m_session.visibility());
}

bool TabArea::isExpanded() const
{
    return m_expandedPage && currentPage() == m_expandedPage;
}

bool TabArea::showsTimeline() const
{
    return m_timelinePage && currentPage() == m_timelinePage;
}

bool TabArea::showsCharts() const
{
    return qobject_cast<ChartPage*>(currentPage()) != nullptr;
}

bool TabArea::showsTime() const
{
    return showsCharts() || showsTimeline() || qobject_cast<HeatmapPage*>(currentPage());
}

void TabArea::stepTab(int direction)
{
    if (m_bar->count() > 0)
        m_bar->setCurrentIndex((m_bar->currentIndex() + direction + m_bar->count()) % m_bar->count());
}

void TabArea::newCustomPlot()
{
    openTab(m_bar->count() - 1);
    customPage()->newPlot();
}

std::vector<TabArea::Tab> TabArea::wantedTabs()
{
    std::vector<Tab> tabs;
    const Workspace& workspace = m_session.workspace();
    for (const QString& name : leadingTabs(workspace, m_session.catalog())) {
        if (name == timelineTab)
            tabs.push_back({timelineTabName(workspace), std::nullopt, [this] { return timelinePage(); }});
        else
            tabs.push_back({name, std::nullopt, [this, name] { return m_results->page(name); }});
    }
    for (const View& view : chartTabs(workspace, m_session.catalog())) {
        tabs.push_back({view.name, view, [this, view] {
                            viewPage()->setView(view);
                            return viewPage();
                        }});
    }
    if (!m_session.catalog().charts.empty())
        tabs.push_back({u"Custom Plots"_s, std::nullopt, [this] { return customPage(); }});
    return tabs;
}

void TabArea::updateTabs(Changes changes)
{
    if (!(changes & (Change::Runs | Change::Selection | Change::Matrix | Change::Views)))
        return;
    std::vector<Tab> tabs = wantedTabs();
    const auto isSame = [](const Tab& left, const Tab& right) {
        return left.name == right.name && left.view == right.view;
    };
    if (std::ranges::equal(tabs, m_tabs, isSame) && !(changes & Change::Tab))
        return;

    // Whoever opens several runs wants them compared, so that tab comes to the front unless another was chosen.
    const Workspace& workspace = m_session.workspace();
    const bool isChosen =
        !workspace.currentTab.isEmpty() && (changes & Change::Tab || workspace.currentTab != summaryTab);
    const QString answer = !isChosen && changes & Change::Runs ? answerOf(workspace).tab : QString();
    const bool opensAnswer = !answer.isEmpty() && std::ranges::count(m_tabs, answer, &Tab::name) == 0;
    m_tabs = std::move(tabs);
    {
        const QSignalBlocker blocker(m_bar);
        while (m_bar->count() > 0)
            m_bar->removeTab(m_bar->count() - 1);
        for (const Tab& tab : m_tabs)
            m_bar->addTab(withoutMnemonic(tab.name));
        // A bar that is filled while hidden does not tell the layout, which would leave it the height of an empty one.
        m_bar->updateGeometry();
    }
    openTabNamed(opensAnswer ? answer : workspace.currentTab);
}

void TabArea::openTabNamed(const QString& name)
{
    const auto open = std::ranges::find(m_tabs, name, &Tab::name);
    if (!m_tabs.empty())
        openTab(open == m_tabs.end() ? 0 : static_cast<int>(open - m_tabs.begin()));
}

void TabArea::openTab(int index)
{
    {
        const QSignalBlocker blocker(m_bar);
        m_bar->setCurrentIndex(index);
    }
    showPage(m_tabs[index].page());
    // The page gets the focus, so that its shortcuts work without a click.
    if (showsTimeline() && m_bar->underMouse())
        setFocus();
}

void TabArea::showPage(SessionPage* page)
{
    const bool isExpanded = page == m_expandedPage;
    if (m_pages->indexOf(page) < 0)
        m_pages->addWidget(page);
    m_bar->setHidden(isExpanded);
    m_pages->setCurrentWidget(page);
    setFocusProxy(page);
    m_session.edit(Change::Tab,
                   [this](Workspace& workspace) { workspace.currentTab = m_tabs[m_bar->currentIndex()].name; });
}

void TabArea::showCharts(std::optional<size_t> device, std::optional<size_t> chart)
{
    const Catalog& catalog = m_session.catalog();
    const auto suits = [&](const Tab& tab) {
        if (!tab.view || !chart)
            return tab.view.has_value();
        const Catalog::Metric& metric = catalog.metrics[catalog.charts[*chart].metric];
        return metric.isIn(*tab.view);
    };
    const auto tab = std::ranges::find_if(m_tabs, suits);
    if (tab == m_tabs.end())
        return;
    openTab(static_cast<int>(tab - m_tabs.begin()));
    if (device)
        viewPage()->grid().reveal(*device, chart);
}

void TabArea::showTimeline(std::optional<size_t> device)
{
    if (m_session.catalog().charts.empty())
        return;
    if (device)
        timelinePage()->bringTogether(*device);
    openTabNamed(timelineTabName(m_session.workspace()));
    setFocus();
}

void TabArea::expand(const ChartSource& source)
{
    if (!m_expandedPage) {
        m_expandedPage = new ExpandedPage(m_session, m_pages);
        // It may close itself in the middle of a change, before the tabs have heard of that.
        connect(
            m_expandedPage, &ExpandedPage::closed, this,
            [this] {
                if (isExpanded()) {
                    openTab(m_bar->currentIndex());
                    setFocus();
                }
            },
            Qt::QueuedConnection);
    }
    m_expandedPage->setSource(source);
    showPage(m_expandedPage);
    setFocus();
}

TimelinePage* TabArea::timelinePage()
{
    if (!m_timelinePage)
        m_timelinePage = new TimelinePage(m_session, m_pages);
    return m_timelinePage;
}

ViewPage* TabArea::viewPage()
{
    if (!m_viewPage) {
        m_viewPage = new ViewPage(m_session, m_pages);
        connect(m_viewPage, &ChartPage::expandRequested, this, &TabArea::expand);
    }
    return m_viewPage;
}

CustomPlotsPage* TabArea::customPage()
{
    if (!m_customPage) {
        m_customPage = new CustomPlotsPage(m_session, m_editor, m_pages);
        connect(m_customPage, &ChartPage::expandRequested, this, &TabArea::expand);
    }
    return m_customPage;
}

} // namespace hws

#pragma once

#include "views/charts/chart_page.h"
#include "views/custom/plot_editor.h"

class QStackedWidget;
class QTabBar;

namespace hws {

class CustomPlotsPage;
class ExpandedPage;
class ResultTabs;
class TimelinePage;
class ViewPage;

/// The tabs of the open runs, and the expanded chart that can cover them. A page is made when it is first shown.
class TabArea : public QWidget
{
    Q_OBJECT

public:
    TabArea(Session& session, PlotEditor& editor, QWidget* parent);

    /// Null while no run is open.
    SessionPage* currentPage() const;
    /// Null on a page without time charts.
    SessionChart* currentChart() const;
    /// The series of the page in front, or all that the filters show where it has no time charts.
    std::vector<Catalog::CurveRef> currentCurves() const;
    bool isExpanded() const;
    bool showsTimeline() const;
    bool showsCharts() const;
    /// The page in front follows the time zoom.
    bool showsTime() const;

    /// -1 for the tab before, and 1 for the next.
    void stepTab(int direction);
    void newCustomPlot();

private:
    struct Tab {
        QString name;
        /// Set for a tab of charts.
        std::optional<View> view;
        std::function<SessionPage*()> page;
    };

    std::vector<Tab> wantedTabs();
    void updateTabs(Changes changes);
    void openTab(int index);
    /// The first tab stands in for one that is missing.
    void openTabNamed(const QString& name);
    void showPage(SessionPage* page);
    void showCharts(std::optional<size_t> device, std::optional<size_t> chart);
    void showTimeline(std::optional<size_t> device);
    void expand(const ChartSource& source);

    TimelinePage* timelinePage();
    ViewPage* viewPage();
    CustomPlotsPage* customPage();

    Session& m_session;
    PlotEditor& m_editor;
    QTabBar* m_bar;
    QStackedWidget* m_pages;
    ResultTabs* m_results;
    std::vector<Tab> m_tabs;
    TimelinePage* m_timelinePage = nullptr;
    ViewPage* m_viewPage = nullptr;
    CustomPlotsPage* m_customPage = nullptr;
    ExpandedPage* m_expandedPage = nullptr;
};

} // namespace hws

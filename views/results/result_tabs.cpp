#include "views/results/result_tabs.h"

#include "core/sheets/ledger/ledger_boxes.h"
#include "core/sheets/tab_plan.h"
#include "core/sheets/trend_sheet.h"
#include "core/workspace/trend.h"
#include "views/results/comparison_page.h"
#include "views/results/heatmap_page.h"
#include "views/results/matrix_page.h"
#include "views/results/plain_sheet_page.h"
#include "views/results/summary_page.h"

namespace hws {

ResultTabs::ResultTabs(Session& session, QWidget* pageParent)
    : QObject(pageParent)
    , m_session(session)
    , m_pageParent(pageParent)
{
    connect(&session, &Session::summaryRequested, this, [this](RunId run) {
        static_cast<SummaryPage*>(page(summaryTab))->pick(run);
        emit tabRequested(summaryTab);
    });
    connect(&session, &Session::comparisonRequested, this, [this] { emit tabRequested(comparisonTab); });
}

SessionPage* ResultTabs::page(const QString& name)
{
    SessionPage*& page = m_pages[name];
    if (!page)
        page = newPage(name);
    return page;
}

SessionPage* ResultTabs::newPage(const QString& name)
{
    if (name == comparisonTab)
        return new ComparisonPage(m_session, m_pageParent);
    if (name == trendTab)
        return new PlainSheetPage(
            m_session,
            [](const Workspace& workspace) {
                return workspace.selectedRuns().size() > 1 ? trendSheet(trendOf(workspace)) : Sheet();
            },
            m_pageParent);
    if (name == fleetTab)
        return new PlainSheetPage(m_session, fleetSheet, m_pageParent);
    if (name == heatmapTab)
        return new HeatmapPage(m_session, m_pageParent);
    if (name == matrixTab)
        return new MatrixPage(m_session, m_pageParent);
    return new SummaryPage(m_session, m_pageParent);
}

} // namespace hws

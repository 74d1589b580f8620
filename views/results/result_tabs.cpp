#include "views/results/result_tabs.h"

#include "core/sheets/ledger/ledger_boxes.h"
#include "core/sheets/matrix_sheet.h"
#include "core/sheets/trend_sheet.h"
#include "core/workspace/fleet.h"
#include "core/workspace/heatmap/heatmap.h"
#include "core/workspace/trend.h"
#include "views/results/comparison_page.h"
#include "views/results/heatmap_page.h"
#include "views/results/matrix_page.h"
#include "views/results/plain_sheet_page.h"
#include "views/results/summary_page.h"

namespace hws {
namespace {

constexpr QLatin1StringView summaryTab("Summary");
constexpr QLatin1StringView comparisonTab("Comparison");
constexpr QLatin1StringView fleetTab("Fleet");
constexpr QLatin1StringView trendTab("Trend");
constexpr QLatin1StringView heatmapTab("Heatmap");
constexpr QLatin1StringView matrixTab("Matrix");

} // namespace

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

QStringList ResultTabs::names() const
{
    const Workspace& workspace = m_session.workspace();
    const bool hasSeveral = workspace.selectedRuns().size() > 1;
    QStringList names;
    if (!workspace.runs.empty())
        names << summaryTab;
    if (hasSeveral)
        names << comparisonTab;
    if (hasFleet(workspace))
        names << fleetTab;
    if (hasTrend(workspace))
        names << trendTab;
    if (heatmapRun(workspace))
        names << heatmapTab;
    // The tab stays even if its settings match no runs, because that is where the user corrects them.
    if (hasSeveral && (workspace.matrix != MatrixOptions() || hasMatrix(workspace)))
        names << matrixTab;
    return names;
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
            m_session, [](const Workspace& workspace) { return trendSheet(trendOf(workspace)); }, m_pageParent);
    if (name == fleetTab)
        return new PlainSheetPage(m_session, fleetSheet, m_pageParent);
    if (name == heatmapTab)
        return new HeatmapPage(m_session, m_pageParent);
    if (name == matrixTab)
        return new MatrixPage(m_session, m_pageParent);
    return new SummaryPage(m_session, m_pageParent);
}

} // namespace hws

#include "views/results/heatmap_page.h"

#include "core/sheets/sheet.h"
#include "views/results/heatmap_controls.h"
#include "widgets/common/failure.h"
#include "widgets/common/popup_menu.h"
#include "widgets/heatmap/heatmap_view.h"

#include <QBoxLayout>

namespace hws {

HeatmapPage::HeatmapPage(Session& session, QWidget* parent)
    : SessionPage(session, parent)
    , m_controls(new HeatmapControls(session, this))
    , m_view(new HeatmapView(this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_controls);
    layout->addWidget(m_view, 1);
    setFocusProxy(m_view);

    m_rebinning.setSingleShot(true);
    connect(&m_rebinning, &QTimer::timeout, this, &HeatmapPage::rebin);
    connect(m_view, &HeatmapView::resized, this, [this] {
        if (this->session().workspace().heatmap.timeBins == 0 && fittingBins() != m_fittedBins)
            m_rebinning.start();
    });
    connect(m_view, &HeatmapView::zoomRequested, &session, &Session::setZoom);
    connect(m_view, &HeatmapView::marked, &session, &Session::setMark);
    connect(m_view, &HeatmapView::opened, &session,
            [&session](RunId run, const DeviceKey& device, const QString& metric) {
                session.follow({run, device, metric});
            });
    connect(m_controls, &HeatmapControls::exportRequested, this,
            [this](const QPoint& position) { showMenu(position, false); });
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this,
            [this](const QPoint& position) { showMenu(m_view->mapToGlobal(position), true); });
}

std::optional<Exportable> HeatmapPage::currentExportable() const
{
    return m_view->shown() ? std::optional(m_view->shown()->exportable()) : std::nullopt;
}

void HeatmapPage::refresh(Changes changes)
{
    constexpr Changes ofControls = Change::Runs | Change::Labels | Change::Selection | Change::Heatmap;
    if (changes & ofControls)
        m_subject = m_controls->refresh();
    if (changes & (ofControls | Change::Filters | Change::Events | Change::Zoom))
        m_rebinning.start();
    if (changes & Change::Mark)
        m_view->setMark(session().mark());
}

int HeatmapPage::fittingBins() const
{
    return fittingTimeBins(m_view->width(), m_view->font(), session().workspace().heatmap);
}

void HeatmapPage::rebin()
{
    Workspace workspace = session().workspace();
    const Catalog& catalog = session().catalog();
    workspace.heatmap.what = m_subject;
    m_fittedBins = fittingBins();
    const std::optional<QString> failure = failureOf([&] {
        m_view->setHeatmap({buildHeatmap(workspace, catalog, m_fittedBins), workspace.heatmap},
                           widened(catalog.timeRange), workspace.zoom.has_value());
    });
    if (failure)
        m_view->setMessage(*failure);
}

void HeatmapPage::showMenu(const QPoint& globalPosition, bool offersZoom)
{
    const std::optional<Exportable> exportable = currentExportable();
    if (!exportable)
        return;
    QMenu* menu = newPopupMenu(window());
    if (offersZoom) {
        menu->addAction(u"&Reset Zoom"_s, this, [this] { session().setZoom(std::nullopt); })
            ->setEnabled(session().workspace().zoom.has_value());
        menu->addSeparator();
    }
    session().exporter().addActions(*menu, *exportable);
    menu->popup(globalPosition);
}

} // namespace hws

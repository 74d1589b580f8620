#include "views/charts/expanded_page.h"

#include "views/charts/session_chart.h"
#include "widgets/common/buttons.h"
#include "widgets/common/plain_text.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>

namespace hws {

ExpandedPage::ExpandedPage(Session& session, QWidget* parent)
    : ChartPage(session, parent)
    , m_title(plainLabel({}, this))
    , m_chart(new SessionChart(session, PlotStyle::Expanded, this))
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    QFont bold = font();
    bold.setBold(true);
    m_title->setFont(bold);
    m_title->setMinimumWidth(1);
    m_chart->setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_chart);

    QToolButton* exportButton = m_chart->newExportButton(this);
    QToolButton* close = iconButton(u"close"_s, u"Close (Esc)"_s, this);
    exportButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    close->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(close, &QToolButton::clicked, this, &ExpandedPage::closed);

    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(exportButton);
    top->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(m_chart, 1);
}

void ExpandedPage::setSource(const ChartSource& source)
{
    m_source = source;
    refresh(Change::Everything);
}

std::vector<Catalog::CurveRef> ExpandedPage::curves() const
{
    const std::optional<Plot> plot = m_source.plot(session().workspace(), session().catalog());
    return plot ? curveRefs(session().workspace(), *plot) : std::vector<Catalog::CurveRef>();
}

void ExpandedPage::refresh(Changes changes)
{
    if (!(changes & (Change::Runs | Change::Labels | Change::Selection | Change::Events | Change::CustomPlots)))
        return;
    std::optional<Plot> plot = m_source.plot(session().workspace(), session().catalog());
    if (!plot) {
        emit closed();
        return;
    }
    m_title->setText(printable(plot->title));
    m_chart->showPlot(std::move(*plot), m_source.key);
}

void ExpandedPage::keyPressEvent(QKeyEvent* event)
{
    if (event == QKeySequence::Cancel)
        emit closed();
    else
        ChartPage::keyPressEvent(event);
}

} // namespace hws

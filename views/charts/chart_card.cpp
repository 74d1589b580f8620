#include "views/charts/chart_card.h"

#include "views/charts/chart_source.h"
#include "widgets/common/buttons.h"
#include "widgets/common/card_frame.h"
#include "widgets/common/plain_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace hws {
namespace {

constexpr int cardInset = 4;
constexpr int cardButtonSide = 26;

} // namespace

ChartCard::ChartCard(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_chart(new SessionChart(session, PlotStyle::Card, this))
    , m_export(m_chart->newExportButton(this))
    , m_expand(iconButton(u"expand"_s, u"Expand (Enter)"_s, this))
{
    // The keyboard focus stays with the grid, because cards are reused while scrolling.
    m_export->setFocusPolicy(Qt::NoFocus);
    m_expand->setFocusPolicy(Qt::NoFocus);
    m_expand->setObjectName(u"expand"_s);
    connect(m_expand, &QToolButton::clicked, this, &ChartCard::expandRequested);
}

void ChartCard::showChart(size_t chart)
{
    m_chartIndex = chart;
    m_chart->showPlot(chartPlot(m_session.workspace(), m_session.catalog(), chart),
                      catalogChartSource(m_session.catalog(), chart).key);
    update(titleArea());
}

void ChartCard::setCurrent(bool isCurrent)
{
    if (std::exchange(m_isCurrent, isCurrent) != isCurrent)
        update();
}

bool ChartCard::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Plot& plot = m_chart->plot();
    const QString origin = plot.recordedName.isEmpty() ? QString() : u"\nRecorded as "_s + printable(plot.recordedName);
    if (titleArea().contains(help->pos()))
        QToolTip::showText(help->globalPos(), plainTooltip(printable(plot.title) + origin), this, titleArea());
    return true;
}

void ChartCard::paintEvent(QPaintEvent* /*event*/)
{
    const ChartColors colors = ChartColors::of(palette());
    QPainter painter(this);
    paintCardFrame(painter, *this, m_isCurrent);

    QFont bold = font();
    bold.setBold(true);
    const QFontMetrics boldMetrics(bold);
    const QRect area = titleArea();
    const QString title = printable(m_chart->plot().heading);
    painter.setFont(bold);
    painter.setPen(colors.text);
    painter.drawText(area, Qt::AlignVCenter, boldMetrics.elidedText(title, Qt::ElideMiddle, area.width()));
}

void ChartCard::resizeEvent(QResizeEvent* /*event*/)
{
    const QRect inner = rect().adjusted(cardInset, cardInset, -cardInset, -cardInset);
    m_expand->setGeometry(inner.right() - cardButtonSide, inner.top(), cardButtonSide, cardButtonSide);
    m_export->setGeometry(m_expand->geometry().translated(-cardButtonSide, 0));
    m_chart->setGeometry(inner.adjusted(0, cardButtonSide, 0, 0));
}

void ChartCard::mousePressEvent(QMouseEvent* /*event*/)
{
    emit m_chart->used();
}

void ChartCard::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    emit expandRequested();
}

QRect ChartCard::titleArea() const
{
    return {3 * cardInset, cardInset, width() - (5 * cardInset) - (2 * cardButtonSide), cardButtonSide};
}

} // namespace hws

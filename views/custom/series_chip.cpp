#include "views/custom/series_chip.h"

#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPainter>

namespace hws {

SeriesChip::SeriesChip(const QString& label, QWidget* parent)
    : QWidget(parent)
    , m_color(new QToolButton(this))
    , m_events(new QCheckBox(u"events"_s, this))
{
    m_color->setAutoRaise(true);
    m_color->setText(u"Change the colour"_s);
    m_color->setToolTip(m_color->text());
    m_events->setToolTip(u"Show the events of this series"_s);
    QLabel* name = plainLabel({}, this);
    setShortenedText(*name, label);
    QToolButton* remove = iconButton(u"close"_s, u"Remove this series"_s, this);
    remove->setObjectName(u"removeSeries"_s);
    remove->setIconSize({12, 12});
    connect(m_color, &QToolButton::clicked, this, &SeriesChip::colorRequested);
    connect(m_events, &QCheckBox::clicked, this, &SeriesChip::eventsToggled);
    connect(remove, &QToolButton::clicked, this, &SeriesChip::removeRequested);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 1, 2, 1);
    layout->setSpacing(2);
    layout->addWidget(m_color);
    layout->addWidget(name);
    layout->addSpacing(6);
    layout->addWidget(m_events);
    layout->addWidget(remove);
}

void SeriesChip::setSeries(const CustomSeries& series, bool hasEvents)
{
    m_color->setIcon(colorIcon(QColor(series.color)));
    m_events->setChecked(series.showEvents);
    m_events->setHidden(!hasEvents);
}

void SeriesChip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(ChartColors::of(palette()).text, 18));
    painter.drawRoundedRect(rect(), 5, 5);
}

} // namespace hws

#include "widgets/common/banner.h"

#include "core/model/text.h"
#include "widgets/common/buttons.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace hws {

Banner::Banner(Tone tone, QWidget* parent)
    : QWidget(parent)
    , m_tone(tone)
    , m_layout(new QHBoxLayout(this))
    , m_label(plainLabel({}, this))
{
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long path must not widen the window.
    m_label->setMinimumWidth(1);
    QToolButton* close = iconButton(u"close"_s, u"Close this message"_s, this);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    m_layout->setContentsMargins(14, 5, 6, 5);
    m_layout->addWidget(m_label, 1);
    m_layout->addWidget(close);
    hide();
}

void Banner::addButton(const QString& text, QAction* action)
{
    auto* button = new QPushButton(text, this);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    m_layout->insertWidget(1, button);
}

void Banner::showMessage(const QString& message)
{
    m_label->setText(message);
    show();
}

QString Banner::message() const
{
    return isHidden() ? QString() : m_label->text();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    const ChartColors colors = ChartColors::of(palette());
    const QColor tint = m_tone == Tone::Failure ? colors.bad : colors.accent;
    QPainter painter(this);
    painter.fillRect(rect(), mixed(colors.background, tint, 0.15F));
    painter.fillRect(0, 0, 4, height(), tint);
}

} // namespace hws

#include "views/results/control_bar.h"

#include "core/model/text.h"
#include "widgets/common/icons.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/wrapping_layout.h"

#include <QBoxLayout>
#include <QLabel>

namespace hws {

ControlBar::ControlBar(QWidget* parent)
    : QWidget(parent)
{
    setContentsMargins(10, 6, 4, 6);
    setLayout(new WrappingLayout);
    layout()->setContentsMargins({});
}

void ControlBar::add(const QString& name, const QString& label, const QString& tooltip, QWidget* control)
{
    auto* field = new QWidget(this);
    field->setToolTip(plainTooltip(tooltip));
    auto* row = new QHBoxLayout(field);
    row->setContentsMargins(0, 0, 6, 0);
    row->setSpacing(5);
    if (!label.isEmpty()) {
        row->addWidget(plainLabel(label, field));
        control->setAccessibleName(label);
    }
    control->setObjectName(name);
    row->addWidget(control);
    layout()->addWidget(field);
}

QComboBox* ControlBar::addChoice(const QString& name, const QString& label, const QString& tooltip,
                                 const std::function<void(const QVariant&)>& chosen)
{
    auto* box = new QComboBox(this);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(20 * fontMetrics().height());
    connect(box, &QComboBox::activated, this, [box, chosen] { chosen(box->currentData()); });
    add(name, label, tooltip, box);
    return box;
}

void ControlBar::setChoices(QComboBox& box, const QList<Choice>& choices, const QVariant& current)
{
    // Filling a list of thousands of runs is slow, and closes it under the user's hand.
    constexpr const char* offered = "offeredChoices";
    if (box.property(offered).value<QList<Choice>>() != choices) {
        box.setProperty(offered, QVariant::fromValue(choices));
        box.clear();
        for (const Choice& choice : choices)
            box.addItem(choice.color.isEmpty() ? QIcon() : colorIcon(QColor(choice.color)), printable(choice.label),
                        choice.value);
    }
    box.setCurrentIndex(box.findData(current));
}

} // namespace hws

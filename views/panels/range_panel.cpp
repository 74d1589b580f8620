#include "views/panels/range_panel.h"

#include "views/panels/range_model.h"
#include "widgets/common/buttons.h"
#include "widgets/common/copyable_table.h"
#include "widgets/common/plain_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>

namespace hws {

RangePanel::RangePanel(Session& session, CurveSource curves, QWidget* parent)
    : SessionPage(session, parent)
    , m_curves(std::move(curves))
    , m_heading(plainLabel({}, this))
    , m_zoom(iconButton(u"zoom-in"_s, u"Zoom to Range"_s, this))
    , m_clear(iconButton(u"close"_s, u"Clear Range"_s, this))
    , m_model(new RangeModel(session, this))
    , m_table(new CopyableTable(this))
{
    m_heading->setMinimumWidth(1);
    m_table->setModel(m_model);
    m_table->setAccessibleName(u"Range statistics"_s);
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_table->horizontalHeader()->setMinimumSectionSize(60);
    m_table->setSortingEnabled(true);
    QToolButton* copy = iconButton(u"copy"_s, u"Copy Table"_s, this);
    copy->setObjectName(u"copyTable"_s);
    connect(copy, &QToolButton::clicked, m_table, &CopyableTable::copyAll);
    connect(m_zoom, &QToolButton::clicked, this, [&session] { session.setZoom(session.mark()); });
    connect(m_clear, &QToolButton::clicked, this, [&session] { session.setMark(std::nullopt); });

    auto* top = new QHBoxLayout;
    top->addWidget(m_heading, 1);
    for (QToolButton* button : {m_zoom, m_clear, copy}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        top->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 2);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_table);
    setFocusProxy(m_table);
}

void RangePanel::updateRows()
{
    const std::optional<Range> mark = session().mark();
    const Range range = mark.value_or(session().visibleTime());
    const QString extent = session().catalog().timeAxis.unit().isEmpty()
                               ? u"sample %1 to %2"_s.arg(fixedNumber(range.low, 0), fixedNumber(range.high, 0))
                               : u"%1 s to %2 s  (%3)"_s.arg(fixedNumber(range.low, 4), fixedNumber(range.high, 4),
                                                             quantityText(range.span(), u"s"_s));
    m_heading->setText(mark ? extent : u"Visible time: %1. Shift-drag in a chart to mark a range."_s.arg(extent));
    m_zoom->setEnabled(mark.has_value());
    m_clear->setEnabled(mark.has_value());

    m_model->setCurves(m_curves(), range);
    m_model->sort(m_table->horizontalHeader()->sortIndicatorSection(),
                  m_table->horizontalHeader()->sortIndicatorOrder());
    m_table->setColumnHidden(RangeModel::RunLabel, !session().workspace().isComparison());
    m_table->resizeColumnsToContents();
}

QSize RangePanel::sizeHint() const
{
    return {600, fontMetrics().height() * 10};
}

void RangePanel::refresh(Changes changes)
{
    constexpr Changes ofRows = Change::Runs | Change::Labels | Change::Selection | Change::Filters |
                               Change::CustomPlots | Change::Tab | Change::Mark;
    if (changes & ofRows || (changes & Change::Zoom && !session().mark()))
        updateRows();
}

} // namespace hws

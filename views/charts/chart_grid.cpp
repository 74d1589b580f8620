#include "views/charts/chart_grid.h"

#include <QPaintEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace hws {

ChartGrid::ChartGrid(Session& session, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_session(session)
    , m_headings(session, *this)
    , m_cards([this] { return newCard(); })
{
    setFrameShape(NoFrame);
    setAccessibleName(u"Charts"_s);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that came and went would change the width of every chart.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(32);
    viewport()->setBackgroundRole(QPalette::Window);
    connect(&session, &Session::runsAboutToChange, this, [this] {
        rememberPosition();
        m_headings.forgetHeaders();
    });
    connect(&session, &Session::replaced, this, [this] {
        m_positions.clear();
        m_current.reset();
        m_headings.closeFacts();
    });
}

void ChartGrid::setView(const View& view)
{
    if (view == m_view)
        return;
    rememberPosition();
    m_view = view;
    m_current.reset();
}

void ChartGrid::refresh(Changes changes)
{
    constexpr Changes ofCurves = Change::Labels | Change::Selection | Change::Events;
    const bool needsSections = m_isStale || changes & (Change::Filters | Change::Selection);
    if (!needsSections && !(changes & (ofCurves | Change::Sections)))
        return;
    const Anchor position = m_isStale ? m_positions[m_view.name] : anchor();
    if (m_isStale || changes & ofCurves) {
        m_cards.invalidate();
        placeFactsTables({});
    }
    if (needsSections)
        m_sections = layOutView(m_session.catalog(), m_view, m_session.visibility());
    m_isStale = false;
    layOut(position);
}

void ChartGrid::reveal(size_t device, std::optional<size_t> chart)
{
    const Catalog& catalog = m_session.catalog();
    const std::vector<const Section*> path = pathToDevice(m_sections, catalog, device, chart);
    if (path.empty())
        return;
    const GridPlace place{path.back()->id, chart};
    m_session.edit(Change::Sections, [&path](Workspace& workspace) {
        for (const Section* section : path)
            workspace.collapsedSections.erase(section->id);
    });
    m_current = place;
    // Some room above a card shows that the page goes on.
    layOut({place, chart ? -2 * fontMetrics().height() : 0});
    setFocus();
}

void ChartGrid::setAllCollapsed(bool collapsed)
{
    m_session.edit(Change::Sections, [this, collapsed](Workspace& workspace) {
        const std::function<void(const Section&)> open = [&](const Section& section) {
            workspace.collapsedSections.erase(section.id);
            std::ranges::for_each(section.children, open);
        };
        for (const Section& section : m_sections) {
            if (collapsed)
                workspace.collapsedSections.insert(section.id);
            else
                open(section);
        }
    });
}

ChartCard* ChartGrid::currentCard() const
{
    if (ChartCard* card = m_current && m_current->chart ? m_cards.cardOf(*m_current->chart) : nullptr)
        return card;
    const auto first = std::ranges::min_element(m_cards.shown(), {}, [](const auto& entry) {
        return std::pair(std::abs(entry.second->y()), entry.second->x());
    });
    return first == m_cards.shown().end() ? nullptr : first->second;
}

void ChartGrid::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    const QColor muted = ChartColors::of(palette()).mutedText;
    const std::vector<GridRow>& rows = m_rows.rows();
    if (rows.empty()) {
        const bool hasAny = std::ranges::any_of(m_session.catalog().metrics,
                                                [this](const Catalog::Metric& metric) { return metric.isIn(m_view); });
        painter.setPen(muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         hasAny ? u"No plots match the current filters."_s
                                : u"The open runs have none of the metrics of this view."_s);
    }
    const int scroll = verticalScrollBar()->value();
    for (size_t index = m_rows.rowBelow(scroll + event->rect().top());
         index < rows.size() && rows[index].top <= scroll + event->rect().bottom(); ++index) {
        const GridRow& row = rows[index];
        if (row.kind == GridRow::Kind::Heading) {
            const bool isCurrent =
                hasFocus() && m_current && !m_current->chart && m_current->section == row.section->id;
            m_headings.paint(painter, row, screenRect({index, 0}), isCurrent);
        } else if (row.kind == GridRow::Kind::NoCharts) {
            painter.setFont(font());
            painter.setPen(muted);
            painter.drawText(screenRect({index, 0}).adjusted(20, 0, 0, 0), Qt::AlignVCenter,
                             u"This device recorded nothing to chart."_s);
        }
    }
}

void ChartGrid::resizeEvent(QResizeEvent* /*event*/)
{
    if (!m_isStale)
        layOut(anchor());
}

void ChartGrid::scrollContentsBy(int /*dx*/, int dy)
{
    if (m_isLayingOut || m_isStale)
        return;
    viewport()->scroll(0, std::clamp(dy, -viewport()->height(), viewport()->height()));
    placeWidgets();
}

ChartCard* ChartGrid::newCard()
{
    auto* card = new ChartCard(m_session, viewport());
    connect(card, &ChartCard::expandRequested, this, [this, card] {
        emit card->chart().used();
        emit expandRequested(card->chartIndex());
    });
    connect(&card->chart(), &SessionChart::used, this, [this, card] {
        const size_t row = m_rows.rowBelow(verticalScrollBar()->value() + card->y());
        m_current = GridPlace{m_rows.rows()[row].section->id, card->chartIndex()};
        showCurrent();
    });
    return card;
}

ChartGrid::Anchor ChartGrid::anchor() const
{
    const int scroll = verticalScrollBar()->value();
    const size_t row = m_rows.rowBelow(scroll);
    if (scroll == 0 || row == m_rows.rows().size())
        return {std::nullopt, scroll};
    const GridPlace place = m_rows.placeOf({row, 0});
    return {place, scroll - m_rows.rectOf(*m_rows.find(place)).top()};
}

void ChartGrid::rememberPosition()
{
    if (!m_isStale)
        m_positions[m_view.name] = anchor();
    m_isStale = true;
    m_rows = {};
    m_sections.clear();
}

void ChartGrid::layOut(const Anchor& anchor)
{
    const std::set<QString>& collapsed = m_session.workspace().collapsedSections;
    m_rows.layOut(m_sections, {.width = viewport()->width(),
                               .columns = m_view.columns,
                               .lineHeight = fontMetrics().height() + 8,
                               .headingHeight = [this](const Section& each) { return m_headings.heightOf(each); },
                               .factsHeight = [this](const Section& each) { return m_headings.factsHeight(each); },
                               .isCollapsed = [&](const Section& each) { return collapsed.contains(each.id); }});
    {
        const QScopedValueRollback layingOut(m_isLayingOut, true);
        QScrollBar* bar = verticalScrollBar();
        bar->setRange(0, std::max(0, m_rows.height() - viewport()->height()));
        bar->setPageStep(viewport()->height());
        if (!anchor.place) {
            bar->setValue(anchor.offset);
        } else if (const std::optional<GridCell> cell = m_rows.find(*anchor.place)) {
            const bool isSame = m_rows.placeOf(*cell).chart == anchor.place->chart;
            bar->setValue(m_rows.rectOf(*cell).top() + (isSame ? anchor.offset : 0));
        }
    }
    placeWidgets();
    viewport()->update();
}

void ChartGrid::placeWidgets()
{
    const int scroll = verticalScrollBar()->value();
    const std::vector<GridRow>& rows = m_rows.rows();
    std::vector<CardPool::Slot> cards;
    std::vector<size_t> factsRows;
    for (size_t row = m_rows.rowBelow(scroll); row < rows.size() && rows[row].top < scroll + viewport()->height();
         ++row) {
        for (size_t column = 0; column < rows[row].charts.size(); ++column)
            cards.push_back({rows[row].charts[column], screenRect({row, column})});
        if (rows[row].kind == GridRow::Kind::Facts)
            factsRows.push_back(row);
    }
    m_cards.arrange(cards);
    placeFactsTables(factsRows);
    for (const auto& [chart, card] : m_cards.shown())
        card->setCurrent(m_current && m_current->chart == chart);
}

void ChartGrid::placeFactsTables(const std::vector<size_t>& rows)
{
    std::map<QString, QWidget*> leaving = std::exchange(m_factsTables, {});
    for (const size_t row : rows) {
        const Section& section = *m_rows.rows()[row].section;
        m_factsTables.insert(leaving.extract(section.id));
        QWidget*& table = m_factsTables[section.id];
        if (!table)
            table = m_headings.newFactsTable(section, viewport());
        table->setGeometry(screenRect({row, 0}));
        table->show();
    }
    for (const auto& [section, table] : leaving) {
        table->hide();
        // The wheel event that scrolled it away may still be passing through it.
        table->deleteLater();
    }
}

QRect ChartGrid::screenRect(GridCell cell) const
{
    return m_rows.rectOf(cell).translated(0, -verticalScrollBar()->value());
}

} // namespace hws

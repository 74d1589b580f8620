#include "views/charts/card_pool.h"

namespace hws {

CardPool::CardPool(std::function<ChartCard*()> newCard)
    : m_newCard(std::move(newCard))
{
}

void CardPool::arrange(const std::vector<Slot>& wanted)
{
    std::map<size_t, ChartCard*> staying;
    for (const Slot& slot : wanted)
        staying.insert(m_shown.extract(slot.chart));
    invalidate();
    m_shown = std::move(staying);

    for (const Slot& slot : wanted) {
        ChartCard*& card = m_shown[slot.chart];
        if (!card) {
            if (m_spare.empty())
                m_spare.push_back(m_newCard());
            card = m_spare.back();
            m_spare.pop_back();
            card->showChart(slot.chart);
        }
        card->setGeometry(slot.rect);
        card->show();
    }
    for (ChartCard* card : m_spare)
        card->hide();
}

void CardPool::invalidate()
{
    for (const auto& [chart, card] : std::exchange(m_shown, {}))
        m_spare.push_back(card);
}

ChartCard* CardPool::cardOf(size_t chart) const
{
    const auto found = m_shown.find(chart);
    return found == m_shown.end() ? nullptr : found->second;
}

} // namespace hws

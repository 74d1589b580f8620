#pragma once

#include "views/charts/chart_card.h"

namespace hws {

/// The cards of a grid. One that leaves the screen is given the next chart that enters it.
class CardPool
{
public:
    struct Slot {
        size_t chart = 0;
        QRect rect;
    };

    explicit CardPool(std::function<ChartCard*()> newCard);

    /// A card that stays on screen keeps its picture.
    void arrange(const std::vector<Slot>& wanted);
    /// Each card is given its chart anew at the next arrange().
    void invalidate();

    /// Null for a chart that is not on screen.
    ChartCard* cardOf(size_t chart) const;
    const std::map<size_t, ChartCard*>& shown() const { return m_shown; }

private:
    std::function<ChartCard*()> m_newCard;
    std::map<size_t, ChartCard*> m_shown;
    std::vector<ChartCard*> m_spare;
};

} // namespace hws

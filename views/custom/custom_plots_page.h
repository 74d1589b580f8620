#pragma once

#include "views/charts/chart_page.h"

#include <QPointer>

class QBoxLayout;
class QLabel;
class QScrollArea;
class QToolButton;

namespace hws {

class CustomCard;
class PlotEditor;

class CustomPlotsPage : public ChartPage
{
    Q_OBJECT

public:
    CustomPlotsPage(Session& session, PlotEditor& editor, QWidget* parent);

    /// Adds a card, and opens its picker.
    void newPlot();

    SessionChart* currentChart() const override;
    std::vector<Catalog::CurveRef> curves() const override;

protected:
    void refresh(Changes changes) override;

private:
    QLayout* newToolRow();
    void addCard();
    bool isPlotShown(size_t position) const;

    PlotEditor& m_editor;
    QToolButton* m_export = nullptr;
    QScrollArea* m_scrollArea;
    QBoxLayout* m_column = nullptr;
    QLabel* m_emptyNote;
    std::vector<CustomCard*> m_cards;
    QPointer<CustomCard> m_lastUsed;
    /// A new card stays in sight as it grows, until the user scrolls or turns to a chart.
    bool m_followsEnd = false;
};

} // namespace hws

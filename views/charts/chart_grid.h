#pragma once

#include "views/charts/card_pool.h"
#include "views/charts/section_headings.h"

#include <QAbstractScrollArea>

namespace hws {

/// The sections and charts of one view. Only what is on screen has a widget.
class ChartGrid : public QAbstractScrollArea
{
    Q_OBJECT

public:
    ChartGrid(Session& session, QWidget* parent);

    /// Each view keeps its scroll position.
    void setView(const View& view);
    const View& view() const { return m_view; }
    void refresh(Changes changes);

    /// Opens the sections around the device or the chart, and scrolls there.
    void reveal(size_t device, std::optional<size_t> chart);
    void setAllCollapsed(bool collapsed);

    /// The card that was last used, or else the first on screen; null where there is none.
    ChartCard* currentCard() const;

signals:
    void expandRequested(size_t chart);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// What is at the top of the screen, and how far above it that begins.
    struct Anchor {
        std::optional<GridPlace> place;
        int offset = 0;
    };

    ChartCard* newCard();
    Anchor anchor() const;
    void rememberPosition();
    void layOut(const Anchor& anchor);
    void placeWidgets();
    void placeFactsTables(const std::vector<size_t>& rows);
    QRect screenRect(GridCell cell) const;

    std::optional<GridCell> currentCell() const;
    void moveTo(GridCell cell);
    void showCurrent();
    void activate(GridCell cell, bool opensFacts);

    Session& m_session;
    View m_view;
    std::vector<Section> m_sections;
    GridRows m_rows;
    SectionHeadings m_headings;
    CardPool m_cards;
    /// By Section::id.
    std::map<QString, QWidget*> m_factsTables;
    std::optional<GridPlace> m_current;
    /// By the name of the view.
    std::map<QString, Anchor> m_positions;
    /// The sections are gone, and refresh() has yet to make new ones.
    bool m_isStale = true;
    bool m_isLayingOut = false;
};

} // namespace hws

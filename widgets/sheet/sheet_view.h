#pragma once

#include "core/sheets/sheet.h"
#include "widgets/export/exporter.h"

#include <QDeadlineTimer>
#include <QScrollArea>

class QBoxLayout;

namespace hws {

class BoxCard;

/// A sheet as a scrolling column of cards, with charts two abreast where there is room.
class SheetView : public QScrollArea
{
    Q_OBJECT

public:
    SheetView(Exporter& exporter, QWidget* parent);

    /// The scroll position stays, and so does the order of a table whose title and sorted column are still there.
    void setSheet(Sheet sheet);
    /// The chart that has the focus, or else the first in sight.
    std::optional<Exportable> currentExportable() const;

signals:
    void followed(const hws::Link& link);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// One or two charts.
    struct Pair {
        QBoxLayout* layout = nullptr;
        /// What each needs to stand beside the other.
        int cardWidth = 0;
    };

    void addCard(BoxCard* card, QBoxLayout& column);
    void arrangePairs();

    Exporter& m_exporter;
    QList<BoxCard*> m_cards;
    QList<Pair> m_pairs;
    /// Until then the wheel stays with the sheet, even when a box that scrolls comes under the pointer.
    QDeadlineTimer m_wheelHold;
};

} // namespace hws

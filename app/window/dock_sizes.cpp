#include "app/window/dock_sizes.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStyle>

#include <numeric>

namespace hws {
namespace {

QList<int> sharedHeights(QList<int> heights, int room)
{
    QList<int> ascending = heights;
    std::ranges::sort(ascending);
    int most = room;
    int left = room;
    for (qsizetype index = 0; index < ascending.size(); ++index) {
        most = left / int(ascending.size() - index);
        if (ascending[index] > most)
            break;
        left -= ascending[index];
    }
    for (int& height : heights)
        height = std::min(height, most);
    heights.last() += room - std::accumulate(heights.begin(), heights.end(), 0);
    return heights;
}

} // namespace

void fitColumnOfDocks(QMainWindow& window, const QList<QDockWidget*>& column)
{
    if (column.isEmpty())
        return;
    const int line = window.fontMetrics().height();
    const int scrollBar = window.style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    QList<int> heights;
    int room = 0;
    int width = 10 * line;
    for (const QDockWidget* dock : column) {
        dock->widget()->updateGeometry();
        heights << dock->sizeHint().height();
        room += dock->height();
        width = std::max(width, dock->widget()->sizeHint().width() + scrollBar);
    }
    window.resizeDocks(column, sharedHeights(heights, room), Qt::Vertical);
    window.resizeDocks(column, QList<int>(column.size(), std::min(width, 18 * line)), Qt::Horizontal);
}

} // namespace hws

#include "widgets/sheet/tile_grid.h"

#include "widgets/sheet/labels.h"

#include <QGridLayout>
#include <QLabel>

namespace hws {

TileGrid::TileGrid(const Tiles& tiles, QWidget* parent)
    : QWidget(parent)
    , m_grid(new QGridLayout(this))
{
    constexpr int gap = 16;
    m_grid->setContentsMargins({});
    m_grid->setSpacing(gap);
    for (const Tiles::Tile& tile : tiles.tiles) {
        auto* widget = new QWidget(this);
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QLabel* value = headingLabel(printable(tile.value), 1.7, widget);
        value->setObjectName(tile.label);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_tileWidth = std::max(m_tileWidth, value->fontMetrics().horizontalAdvance(value->text()) + (2 * gap));

        auto* layout = new QVBoxLayout(widget);
        layout->setContentsMargins({});
        layout->setSpacing(1);
        layout->addWidget(mutedLabel(tile.label, widget));
        layout->addWidget(value);
        if (!tile.detail.isEmpty())
            layout->addWidget(mutedLabel(printable(tile.detail), widget));
        layout->addStretch(1);
        m_tiles << widget;
    }
    arrange(static_cast<int>(m_tiles.size()));
}

void TileGrid::resizeEvent(QResizeEvent* /*event*/)
{
    arrange(std::clamp(width() / m_tileWidth, 1, static_cast<int>(m_tiles.size())));
}

void TileGrid::arrange(int columns)
{
    if (std::exchange(m_columns, columns) == columns)
        return;
    for (int index = 0; index < m_tiles.size(); ++index) {
        m_grid->removeWidget(m_tiles[index]);
        m_grid->addWidget(m_tiles[index], index / columns, index % columns);
        m_grid->setColumnStretch(index, index < columns ? 1 : 0);
    }
}

} // namespace hws

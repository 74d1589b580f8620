#pragma once

#include "core/sheets/sheet.h"

#include <QWidget>

class QGridLayout;

namespace hws {

/// Headline figures side by side, in as many rows as the width calls for.
class TileGrid : public QWidget
{
    Q_OBJECT

public:
    TileGrid(const Tiles& tiles, QWidget* parent);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange(int columns);

    QGridLayout* m_grid;
    QList<QWidget*> m_tiles;
    int m_tileWidth = 1;
    int m_columns = 0;
};

} // namespace hws

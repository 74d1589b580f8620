#include "widgets/common/tree_size.h"

#include <QHeaderView>
#include <QTreeView>

namespace hws {

QSize sizeOfRows(const QTreeView& tree)
{
    // No screen has room for more.
    constexpr int mostRows = 120;
    const QAbstractItemModel& model = *tree.model();
    const int frame = 2 * tree.frameWidth();
    QSize size(0, tree.isHeaderHidden() ? 0 : tree.header()->sizeHint().height());
    QModelIndex row = model.index(0, 0);
    const int rowHeight = tree.sizeHintForRow(0);
    for (int count = 0; count < mostRows && row.isValid(); ++count, row = tree.indexBelow(row)) {
        int width = tree.indentation() * (int(tree.rootIsDecorated()) + int(row.parent().isValid()));
        width += tree.sizeHintForIndex(row).width();
        for (int column = 1; column < model.columnCount(); ++column)
            width += tree.columnWidth(column);
        size = {std::max(size.width(), width), size.height() + rowHeight};
    }
    return size + QSize(frame, frame);
}

} // namespace hws

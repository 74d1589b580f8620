#include "widgets/common/copyable_table.h"

#include "core/model/text.h"
#include "core/workspace/output/csv.h"
#include "widgets/common/popup_menu.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace hws {
namespace {

QString copiedText(const QModelIndex& cell)
{
    const QVariant exact = cell.data(CopyableTable::exactValueRole);
    if (exact.typeId() == QMetaType::Double)
        return exactNumber(exact.toDouble());
    const QString text = cell.data().toString();
    return text == dash() ? QString() : clipboardCell(text);
}

} // namespace

CopyableTable::CopyableTable(QWidget* parent)
    : QTableView(parent)
{
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(60);
}

void CopyableTable::copyAll() const
{
    copy(false);
}

void CopyableTable::keyPressEvent(QKeyEvent* event)
{
    if (event == QKeySequence::Copy)
        copy(selectionModel()->hasSelection());
    else
        QTableView::keyPressEvent(event);
}

void CopyableTable::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu* menu = newPopupMenu(this);
    menu->addAction(u"&Copy"_s, this, [this] { copy(true); })->setEnabled(selectionModel()->hasSelection());
    menu->addAction(u"Copy &All"_s, this, &CopyableTable::copyAll);
    menu->popup(event->globalPos());
}

void CopyableTable::copy(bool selectedOnly) const
{
    const auto line = [this](const std::function<QString(int)>& cell) {
        QStringList cells;
        for (int column = 0; column < model()->columnCount(); ++column) {
            if (!isColumnHidden(column))
                cells << cell(column);
        }
        return cells.join(u'\t') + u'\n';
    };
    QString text =
        line([this](int column) { return clipboardCell(model()->headerData(column, Qt::Horizontal).toString()); });
    for (int row = 0; row < model()->rowCount(); ++row) {
        if (!selectedOnly || selectionModel()->isSelected(model()->index(row, 0)))
            text += line([this, row](int column) { return copiedText(model()->index(row, column)); });
    }
    QGuiApplication::clipboard()->setText(text);
}

} // namespace hws

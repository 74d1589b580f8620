#pragma once

#include "tests/gui/support/viewer.h"
#include "widgets/sheet/box_card.h"
#include "widgets/sheet/drawing_view.h"
#include "widgets/sheet/table_view.h"

namespace hws::test {

/// The content of the visible box with this title.
template <typename Content>
Content& boxIn(const Viewer& viewer, const QString& title)
{
    return viewer.find<Content>({}, &viewer.find<BoxCard>(title));
}

QStringList columnTexts(const TableView& table, int column);
void clickCell(TableView& table, int row, int column);
void clickHeading(TableView& table, int column);
QPoint middleOf(const DrawingView& view, Spot spot);
/// All that the labels inside say, a line each.
QString labelTexts(const QWidget& widget);
/// Opens the visible combo box of this name, and chooses the item with this text.
void pick(const Viewer& viewer, const QString& name, const QString& text);
/// Into the visible line edit or spin box of this name, in place of what it holds.
void enter(const Viewer& viewer, const QString& name, const QString& text);

} // namespace hws::test

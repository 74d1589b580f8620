#include "tests/gui/results/results.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>

namespace hws::test {

QStringList columnTexts(const TableView& table, int column)
{
    QStringList texts;
    for (int row = 0; row < table.model()->rowCount(); ++row)
        texts << table.model()->index(row, column).data().toString();
    return texts;
}

void clickCell(TableView& table, int row, int column)
{
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualRect(table.model()->index(row, column)).center());
    settle();
}

void clickHeading(TableView& table, int column)
{
    const QHeaderView& header = *table.horizontalHeader();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(column) + (header.sectionSize(column) / 2), 5});
    settle();
}

QPoint middleOf(const DrawingView& view, Spot spot)
{
    return view.drawing().details(spot).bounds.center().toPoint();
}

QString labelTexts(const QWidget& widget)
{
    QString texts;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        texts += label->text() + u'\n';
    return texts;
}

void pick(const Viewer& viewer, const QString& name, const QString& text)
{
    auto& box = viewer.find<QComboBox>(name);
    const int item = box.findText(text);
    if (item < 0)
        throw Error(u"%1 does not offer %2"_s.arg(name, text));
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(item, 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
}

void enter(const Viewer& viewer, const QString& name, const QString& text)
{
    auto& field = viewer.find<QWidget>(name);
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    settle();
}

} // namespace hws::test

#include "app/window/help.h"

#include "core/model/text.h"
#include "widgets/common/icons.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QMessageBox>

namespace hws {

void showGestures(QWidget* window)
{
    const QList<std::pair<QString, QString>> gestures{
        {u"Drag"_s, u"Zoom the time; drag up or down as well to zoom the values"_s},
        {u"Double click"_s, u"Reset the zoom; on a card's title, expand it"_s},
        {u"Ctrl+wheel"_s, u"Zoom the time; with Shift, or over the y axis, the values"_s},
        {u"Ctrl+drag, middle drag, Shift+wheel"_s, u"Pan"_s},
        {u"Shift+drag"_s, u"Measure a range; Shift+click clears it"_s},
        {u"On the Timeline: drag"_s, u"Measure; in the strip at the top, zoom; on a name, reorder; below it, resize"_s},
        {u"On the Timeline: W, A, S, D, N"_s,
         u"Zoom in, pan left, zoom out, pan right; add a note or name the measured range"_s},
        {u"Right click, Menu key"_s, u"Export, copy or print a chart"_s},
        {u"F6, then the arrow keys"_s, u"Move between charts and sections"_s},
        {u"Enter"_s, u"Expand a chart, or fold a section"_s},
        {u"I"_s, u"Open the device info of a section"_s},
        {u"Left, Right"_s, u"In an expanded chart, move the cursor; with Shift, measure"_s},
        {u"Esc"_s, u"Close an expanded chart"_s},
        {u"Enter in a search field"_s, u"Show only what the search finds"_s},
        {u"F2, Delete"_s, u"Rename or remove a run"_s},
    };
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Mouse and Keyboard"_s);
    auto* form = new QFormLayout(dialog);
    form->setHorizontalSpacing(20);
    for (const auto& [gesture, effect] : gestures)
        form->addRow(u"<b>%1</b>"_s.arg(gesture), new QLabel(effect));
    form->addRow(new QLabel(u"The menus show the other shortcuts."_s));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    form->addRow(buttons);
    dialog->show();
}

void showAbout(QWidget* window)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, u"About hws-viewer"_s,
                                u"<h3>hws-viewer %1</h3><p>A viewer for hardware recordings of HPC runs.</p>"
                                u"<p>It uses Qt %2, whose Qt Charts module is under the GNU GPL, version 3.</p>"_s.arg(
                                    QCoreApplication::applicationVersion(), QString::fromLatin1(qVersion())),
                                QMessageBox::Close, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(applicationIcon().pixmap(64));
    box->open();
}

} // namespace hws

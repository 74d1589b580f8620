#include "views/session/color_question.h"

#include <QColorDialog>

namespace hws {

void askForColor(const Session& session, QWidget* parent, const QString& current,
                 const std::function<void(const QString&)>& chosen)
{
    auto* dialog = new QColorDialog(QColor(current), parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QColorDialog::colorSelected, parent,
                     [chosen](const QColor& color) { chosen(color.name()); });
    QObject::connect(&session, &Session::runsAboutToChange, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace hws

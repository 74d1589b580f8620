#include "app/window/questions_dialog.h"

#include "views/session/session.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace hws {

void askQuestions(Session& session, QWidget* parent)
{
    const Questions& asked = session.workspace().questions;
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Idle, Work and Slowdown"_s);
    auto* idle = new QLineEdit(asked.idle, dialog);
    idle->setObjectName(u"idle"_s);
    idle->setPlaceholderText(u"A phase, or seconds such as 0:5"_s);
    auto* work = new QLineEdit(asked.work.join(u"; "_s), dialog);
    work->setObjectName(u"work"_s);
    work->setPlaceholderText(u"2e6:token, or solve:500:step; several with ;"_s);
    work->setMinimumWidth(work->fontMetrics().horizontalAdvance(work->placeholderText()) + 24);
    auto* slowdown = new QDoubleSpinBox(dialog);
    slowdown->setRange(0, 10'000);
    slowdown->setSuffix(u"%"_s);
    slowdown->setValue(asked.allowedSlowdown());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, dialog);
    auto* form = new QFormLayout(dialog);
    form->addRow(u"&Idle:"_s, idle);
    form->addRow(u"&Work done:"_s, work);
    form->addRow(u"&Slowdown allowed:"_s, slowdown);
    form->addRow(buttons);

    const auto typedWork = [work] {
        QStringList texts;
        for (const QString& text : work->text().trimmed().split(u';', Qt::SkipEmptyParts))
            texts << text.trimmed();
        return texts;
    };
    QObject::connect(work, &QLineEdit::textChanged, dialog, [buttons, typedWork] {
        buttons->button(QDialogButtonBox::Ok)->setEnabled(std::ranges::all_of(typedWork(), [](const QString& text) {
            return parseWork(text).has_value();
        }));
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &session, [&session, idle, slowdown, typedWork] {
        session.edit(Change::Questions, [&](Workspace& workspace) {
            workspace.questions = {idle->text().trimmed(), typedWork(), slowdown->value()};
        });
    });
    dialog->open();
}

} // namespace hws

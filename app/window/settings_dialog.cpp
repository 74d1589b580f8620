#include "app/window/settings_dialog.h"

#include "app/window/preferences.h"
#include "views/session/session.h"
#include "widgets/common/plain_text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace hws {
namespace {

struct SettingField {
    const SettingRow* row;
    QLineEdit* edit;

    QStringList texts() const
    {
        QStringList typed{edit->text()};
        if (row->isRepeatable)
            typed = edit->text().split(u';');
        for (QString& text : typed)
            text = text.trimmed();
        typed.removeAll(QString());
        return typed;
    }

    bool isValid() const { return std::ranges::all_of(texts(), std::bind_front(&SettingRow::accepts, row)); }
};

QLineEdit* editOfSetting(const SettingRow& row, const Settings& settings)
{
    auto* edit = new QLineEdit(settings.texts(row).join(u"; "_s));
    edit->setObjectName(row.name);
    edit->setToolTip(plainTooltip(row.help));
    QString hint = row.form.expected;
    if (row.isRepeatable)
        hint += u"; several with ;"_s;
    edit->setPlaceholderText(hint);
    edit->setMinimumWidth(edit->fontMetrics().horizontalAdvance(hint) + 24);
    return edit;
}

/// Empty while every field can be read.
QString firstMistake(const std::vector<SettingField>& fields)
{
    for (const SettingField& field : fields) {
        if (!field.isValid())
            return u"%1: give %2."_s.arg(QString(field.row->label).remove(u'&'), field.row->form.expected);
    }
    return {};
}

void applyFields(const std::vector<SettingField>& fields, Settings& settings)
{
    // Only what the user has changed is remembered, since the rest may be a colleague's, from a workspace file.
    Settings remembered = preferences::rememberedSettings();
    for (const SettingField& field : fields) {
        if (field.texts() == settings.texts(*field.row))
            continue;
        settings.set(*field.row, field.texts());
        remembered.set(*field.row, field.texts());
    }
    preferences::setRememberedSettings(remembered);
}

} // namespace

void askForSettings(Session& session, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Idle, Work and Cost"_s);
    auto* form = new QFormLayout(dialog);
    std::vector<SettingField> fields;
    for (const SettingRow* row : settingRows()) {
        // A switch stands beside what it is about.
        if (row->kept == Kept::ForTheCommand || row->form.isSwitch)
            continue;
        fields.push_back({row, editOfSetting(*row, session.workspace().settings)});
        form->addRow(row->label + u':', fields.back().edit);
    }
    QLabel* mistake = plainLabel({});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(mistake);
    form->addRow(buttons);

    for (const SettingField& field : fields) {
        QObject::connect(field.edit, &QLineEdit::textChanged, dialog, [fields, mistake, buttons] {
            const QString text = firstMistake(fields);
            mistake->setText(text);
            buttons->button(QDialogButtonBox::Ok)->setEnabled(text.isEmpty());
        });
    }
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &session, [&session, fields] {
        session.edit(Change::Settings, [&](Workspace& workspace) { applyFields(fields, workspace.settings); });
    });
    dialog->open();
}

} // namespace hws

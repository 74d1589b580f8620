#include "widgets/common/file_dialogs.h"

#include "core/model/text.h"

#include <QFileDialog>
#include <QSettings>

namespace hws {
namespace {

constexpr QLatin1StringView lastFolderKey("files/lastFolder");

QFileDialog* newFileDialog(QWidget* parent, const QString& title, const QString& filter, QFileDialog::FileMode mode,
                           const std::function<void(const QStringList&)>& chosen)
{
    const QString folder = QSettings().value(lastFolderKey).toString();
    auto* dialog = new QFileDialog(parent, title, QFileInfo(folder).isDir() ? folder : QDir::currentPath(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen] {
        const QStringList paths = dialog->selectedFiles();
        if (paths.isEmpty())
            return;
        rememberFolderOf(paths.first());
        chosen(paths);
    });
    return dialog;
}

std::function<void(const QStringList&)> withFirst(const std::function<void(const QString&)>& chosen)
{
    return [chosen](const QStringList& paths) { chosen(paths.first()); };
}

} // namespace

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    const std::function<void(const QString&)>& chosen)
{
    const QString suffix = QFileInfo(suggestedName).suffix();
    const QString filter = u"%1 files (*.%2);;All files (*)"_s.arg(suffix.toUpper(), suffix);
    QFileDialog* dialog = newFileDialog(parent, title, filter, QFileDialog::AnyFile, withFirst(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggestedName);
    dialog->open();
}

void askForFile(QWidget* parent, const QString& title, const QString& filter,
                const std::function<void(const QString&)>& chosen)
{
    newFileDialog(parent, title, filter, QFileDialog::ExistingFile, withFirst(chosen))->open();
}

void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const QStringList&)>& chosen)
{
    newFileDialog(parent, title, filter, QFileDialog::ExistingFiles, chosen)->open();
}

void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen)
{
    QFileDialog* dialog = newFileDialog(parent, title, {}, QFileDialog::Directory, withFirst(chosen));
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void rememberFolderOf(const QString& path)
{
    QSettings().setValue(lastFolderKey, QFileInfo(path).absolutePath());
}

} // namespace hws

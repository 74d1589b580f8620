#include "core/export/output_file.h"

#include "core/model/error.h"
#include "core/model/text.h"

#include <QDir>
#include <QSaveFile>

#include <filesystem>

namespace hws {
namespace {

[[noreturn]] void refuseWrite(const QString& path, const QString& reason)
{
    throw Error(path, 0, u"cannot be written: %1; check the folder, its permissions and the free space"_s.arg(reason));
}

void fillFile(QFileDevice& file, const QString& path, const std::function<void(QIODevice&)>& write)
{
    if (!file.open(QIODevice::WriteOnly))
        refuseWrite(path, file.errorString());
    write(file);
    // QSaveFile::commit() does not look at whether its own flush succeeded.
    if (file.error() != QFileDevice::NoError || !file.flush())
        refuseWrite(path, file.errorString());
}

} // namespace

void writeFile(const QString& path, const QStringList& inputs, const std::function<void(QIODevice&)>& write)
{
    const QFileInfo target(path);
    for (const QString& input : target.exists() ? inputs : QStringList()) {
        std::error_code ignored;
        if (std::filesystem::equivalent(target.filesystemFilePath(), QFileInfo(input).filesystemFilePath(), ignored))
            throw Error(path, 0, u"this is an input, and is not overwritten; choose another name"_s);
    }
    if (target.isDir())
        throw Error(path, 0, u"this is a folder; give the name of a file"_s);
    if (target.exists() && !target.isFile()) {
        // A rename would replace /dev/null or a pipe with an ordinary file.
        QFile device(path);
        fillFile(device, path, write);
        return;
    }
    QSaveFile file(path);
    fillFile(file, path, write);
    if (!file.commit())
        refuseWrite(path, file.errorString());
}

void writeFile(const QString& path, const QStringList& inputs, const QByteArray& contents)
{
    writeFile(path, inputs, [&](QIODevice& device) { device.write(contents); });
}

} // namespace hws

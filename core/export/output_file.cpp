#include "core/export/output_file.h"

#include "core/model/error.h"
#include "core/model/text.h"

#include <QDir>
#include <QSaveFile>

#include <cerrno>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace hws {
namespace {

[[noreturn]] void refuseWrite(const QString& path, const QString& reason)
{
    throw Error(path, 0, u"cannot be written: %1; check the folder, its permissions and the free space"_s.arg(reason));
}

/// Qt takes a write that the disk accepts only in part for a success, and would then commit the cut file.
template <typename File>
class CheckedFile : public File
{
public:
    explicit CheckedFile(const QString& path)
        : File(path)
    {
        if (!File::open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            refuseWrite(path, File::errorString());
    }

protected:
    qint64 writeData(const char* data, qint64 size) override
    {
        for (qint64 written = 0; written < size;) {
            const qint64 count = File::writeData(data + written, size - written);
            if (count <= 0)
                refuseWrite(File::fileName(), File::errorString());
            written += count;
        }
        return size;
    }
};

} // namespace

void writeFile(const QString& path, const QStringList& inputs, const std::function<void(QIODevice&)>& write)
{
    const QFileInfo target(path);
    if (!target.exists())
        requireUtf8Path(target.absoluteFilePath());
    for (const QString& input : target.exists() ? inputs : QStringList()) {
        std::error_code ignored;
        if (std::filesystem::equivalent(target.filesystemFilePath(), QFileInfo(input).filesystemFilePath(), ignored))
            throw Error(path, 0, u"this is an input, and is not overwritten; choose another name"_s);
    }
    if (target.isDir())
        throw Error(path, 0, u"this is a folder; give the name of a file"_s);
    if (target.exists() && !target.isFile()) {
        // A rename would replace /dev/null or a pipe with an ordinary file.
        CheckedFile<QFile> device(path);
        write(device);
        return;
    }
    CheckedFile<QSaveFile> file(path);
    write(file);
#ifdef Q_OS_UNIX
    // A network file system reports a full quota only now, and commit() does not look at the result of its own sync.
    if (fsync(file.handle()) != 0 && errno != EINVAL)
        refuseWrite(path, qt_error_string(errno));
#endif
    if (!file.commit())
        refuseWrite(path, file.errorString());
}

void writeFile(const QString& path, const QStringList& inputs, const QByteArray& contents)
{
    writeFile(path, inputs, [&](QIODevice& device) { device.write(contents); });
}

} // namespace hws

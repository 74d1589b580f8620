#include "core/workspace/output/output_file.h"

#include "core/model/error.h"
#include "core/model/text.h"

#include <QDir>
#include <QSaveFile>

#include <cerrno>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <QCoreApplication>
#include <sys/stat.h>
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
    explicit CheckedFile(const QString& path, QIODevice::OpenMode mode = QIODevice::WriteOnly)
        : File(path)
    {
        if (!File::open(mode | QIODevice::WriteOnly | QIODevice::Unbuffered))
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

bool isBehindStandardInput([[maybe_unused]] const QString& path)
{
#ifdef Q_OS_UNIX
    struct stat input = {};
    struct stat file = {};
    return fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) &&
           stat(QFile::encodeName(path).constData(), &file) == 0 && file.st_dev == input.st_dev &&
           file.st_ino == input.st_ino;
#else
    return false;
#endif
}

bool isAmongInputs(const QFileInfo& target, const QStringList& inputs)
{
    return isBehindStandardInput(target.filePath()) || std::ranges::any_of(inputs, [&](const QString& input) {
               std::error_code ignored;
               return std::filesystem::equivalent(target.filesystemFilePath(), QFileInfo(input).filesystemFilePath(),
                                                  ignored);
           });
}

void requireWritableName(const QString& path, const QStringList& inputs)
{
    const QFileInfo target(path);
    if (!target.exists())
        requireUtf8Path(target.absoluteFilePath());
    else if (isAmongInputs(target, inputs))
        throw Error(path, 0, u"this is an input, and is not overwritten; choose another name"_s);
    if (target.isDir())
        throw Error(path, 0, u"this is a folder; give the name of a file"_s);
}

QString unfinishedName(const QString& path)
{
    return path + u".%1.part"_s.arg(QCoreApplication::applicationPid());
}

} // namespace

void writeFile(const QString& path, const QStringList& inputs, const std::function<void(QIODevice&)>& write)
{
    const QFileInfo target(path);
    requireWritableName(path, inputs);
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

FileBatch::FileBatch(QStringList inputs)
    : m_inputs(std::move(inputs))
{
}

FileBatch::~FileBatch()
{
    for (const QString& path : std::as_const(m_unfinished))
        QFile::remove(unfinishedName(path));
}

void FileBatch::write(const QString& path, const std::function<void(QIODevice&)>& write)
{
#ifdef Q_OS_LINUX
    if (const QFileInfo target(path);
        !target.isSymLink() && (!target.exists() || (target.isFile() && target.isWritable()))) {
        requireWritableName(path, m_inputs);
        m_unfinished << path;
        CheckedFile<QFile> file(unfinishedName(path), QIODevice::NewOnly);
        if (target.exists())
            file.setPermissions(target.permissions());
        write(file);
        return;
    }
#endif
    writeFile(path, m_inputs, write);
}

void FileBatch::commit()
{
#ifdef Q_OS_LINUX
    if (m_unfinished.isEmpty())
        return;
    if (QFile any(unfinishedName(m_unfinished.first())); !any.open(QIODevice::ReadOnly) || syncfs(any.handle()) != 0)
        refuseWrite(m_unfinished.first(), qt_error_string(errno));
#endif
    for (; !m_unfinished.isEmpty(); m_unfinished.removeLast()) {
        std::error_code error;
        std::filesystem::rename(QFileInfo(unfinishedName(m_unfinished.last())).filesystemFilePath(),
                                QFileInfo(m_unfinished.last()).filesystemFilePath(), error);
        if (error)
            refuseWrite(m_unfinished.last(), QString::fromStdString(error.message()));
    }
}

} // namespace hws

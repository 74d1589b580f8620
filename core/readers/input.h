#pragma once

#include "core/model/run.h"
#include "core/readers/decompression.h"

#include <QFile>

#include <atomic>
#include <limits>
#include <memory>

namespace hws {

/// Shared between a load and whoever waits for it, on any threads.
struct LoadProgress {
    std::atomic<qint64> bytesRead = 0;
    std::atomic<qint64> bytesTotal = 0;
    std::atomic<bool> stopRequested = false;
    /// A reader of large files shows it each sampler as soon as that is whole. It may be empty.
    std::function<void(const Sampler&)> sawSampler;
};

/// Throws Cancelled after a stop request. `progress` may be null.
inline void throwIfStopped(const LoadProgress* progress)
{
    if (progress && progress->stopRequested)
        throw Cancelled();
}

/// As an input, it stands for standard input.
inline constexpr QStringView standardInputPath = u"-";

/// The bytes of one file, unpacked, without a byte order mark, and with "\n" or "\r\n" as line ends. The file is read,
/// never mapped, because a running job may rewrite it.
class Input
{
public:
    static constexpr qsizetype headSize = qsizetype{64} * 1024;

    /// `device` is open. `progress` may be null.
    Input(QString path, std::unique_ptr<QIODevice> device, LoadProgress* progress = nullptr);

    /// Throws an Error that names the cause.
    static Input open(const QString& path, LoadProgress* progress = nullptr);
    static Input fromBytes(const QString& path, const QByteArray& bytes, LoadProgress* progress = nullptr);

    const QString& path() const { return m_path; }
    /// 0 for a pipe, and for a compressed file.
    qint64 sizeHint() const { return m_sizeHint; }
    /// How many threads are worth starting, if each should have this much to do.
    size_t workersFor(size_t bytesEach) const;
    bool isCompressed() const { return m_decompression != nullptr; }
    /// The compressed data that was read has ended too early.
    bool isCut() const { return m_decompression && m_decompression->isCut(); }
    LoadProgress* progress() const { return m_progress; }
    /// The first 64 KiB. Looking at them consumes nothing.
    const QByteArray& head() const { return m_head; }
    /// Makes the head up to `size` bytes long, before anything is read. Returns whether it grew.
    bool extendHead(qsizetype size);

    /// Returns 0 at the end. Throws Cancelled after a stop request, and Error when reading fails.
    size_t read(char* buffer, size_t capacity);
    /// It stops soon after `enough` bytes.
    QByteArray readAll(qsizetype enough = std::numeric_limits<qsizetype>::max());

private:
    size_t readDevice(char* buffer, size_t capacity);

    QString m_path;
    std::unique_ptr<QIODevice> m_device;
    std::unique_ptr<Decompression> m_decompression;
    LoadProgress* m_progress;
    qint64 m_sizeHint = 0;
    QByteArray m_head;
    qsizetype m_headConsumed = 0;
    /// Of what was read last.
    size_t m_blankBytes = 0;
    bool m_endsLinesWithReturn = false;
};

/// Unbuffered. Throws an Error that names the cause.
std::unique_ptr<QFile> openForReading(const QString& path);

/// It is no pipe.
bool canBeReadAgain(const Source& source);

/// From the workspace file where it came in one, and else from the disk. Throws Error.
Input openSource(const Source& source, LoadProgress* progress = nullptr);

} // namespace hws

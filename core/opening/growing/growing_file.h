#pragma once

#include "core/readers/input.h"

#include <QElapsedTimer>
#include <QFile>

namespace hws {

struct Growth {
    enum class Kind { None, Appended, ToBeReadAgain };

    Kind kind = Kind::None;
    /// Two short logs under the file's header: its last rows so far, and the same with the new ones.
    QByteArray before;
    QByteArray after;
    /// With the size and time of what has now been read.
    Source source;
};

/// A file or a pipe that is still being written.
class GrowingFile
{
public:
    /// Throws Error.
    explicit GrowingFile(const QString& path);

    /// All whole lines so far. With `waitsForRows`, a logger that has only just started is given time.
    Input open(Source& source, LoadProgress* progress, bool waitsForRows);
    /// What has come since `source` was read. The short logs repeat `oldLines` lines.
    Growth look(const Source& source, qsizetype oldLines, LoadProgress* progress);
    /// Takes what a pipe has, so that its writer never has to wait.
    void drain(LoadProgress* progress);

    bool isOpenPipe() const { return m_pipe && !m_hasEnded; }
    /// It is a pipe, and all that came through it is at hand.
    bool holdsPipe() const { return m_pipe && !m_isHandedOver; }

private:
    void receive(int patienceMs, LoadProgress* progress);
    void waitForRows(LoadProgress* progress);
    Source now() const;
    QByteArray bytesAt(qint64 offset, qint64 count) const;
    ByteSource bytesUpTo(qint64 end) const;
    Input handOver(LoadProgress* progress);
    Growth settle();
    bool stillHoldsWhatWasRead() const;

    QString m_path;
    std::shared_ptr<QFile> m_pipe;
    QByteArray m_piped;
    bool m_hasEnded = false;
    bool m_isHandedOver = false;

    /// Nothing where the file is no log of rows.
    std::optional<QByteArray> m_header;
    QByteArray m_start;
    /// The whole lines that end at `m_read`.
    QByteArray m_recent;
    qint64 m_read = 0;
    Source m_seen;

    QElapsedTimer m_sinceChange;
    qint64 m_longestPauseMs = 0;
    /// The runs are what opening the file would give.
    bool m_isSettled = false;
    bool m_takesLastLine = false;
};

} // namespace hws

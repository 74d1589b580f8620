#pragma once

#include "core/opening/load_options.h"
#include "core/opening/recorded/recorded_files.h"
#include "core/readers/reader.h"

namespace hws {

/// All of a file, as it was when it was looked at.
struct SmallFile {
    QByteArray contents;
    qint64 size = 0;
    qint64 modified = 0;
};

/// What the top of a file in a folder shows.
struct LookedFile {
    /// The first five hold runs. A folder stands for the best of them that it has.
    enum class Kind {
        Recording,
        Log,
        /// Readings that the job wrote itself, perhaps among its other lines.
        JobsReadings,
        /// A plain table with times, but no column that could be a power or an energy.
        MeterlessTable,
        UntimedTable,
        Events,
        /// A report or a result of ours, which is not worth a word.
        OwnOutput,
        /// Empty, a broken link, or a logger's complaint in place of its rows.
        Stub,
        Foreign,
    };

    QString path;
    Kind kind = Kind::Foreign;
    /// Null where its first 64 KiB do not tell.
    const Reader* reader = nullptr;
    /// For the last two kinds: why it gives no run.
    QString problem;
    /// For a log: the same for all that one tool or script wrote.
    QString writer;
    /// It holds what a logger prints when it cannot start.
    bool isComplaint = false;
    /// It holds the stamped lines that a job prints.
    bool isProgramLog = false;
    /// For a file so small that opening it again would cost more than reading it.
    std::optional<SmallFile> small;

    bool holdsRuns() const { return kind <= Kind::UntimedTable; }
};

/// A path that the user has given, or a folder below it.
struct LookedInput {
    QString path;
    bool isFolder = false;
    /// In natural order. A file that is named is not looked at: it may be a pipe, and is read whatever it holds.
    std::vector<LookedFile> files;
    /// Only a folder without recordings or logs of its own is searched for them below.
    std::vector<LookedInput> folders;
    /// The names of the other folders in it.
    QStringList unseenFolders;
    std::optional<Error> error;
    /// What --record has written. Those files are not among the others.
    std::vector<RecordedFiles> recordings;

    QString name() const;
    bool holdsRuns() const;
};

/// An experiment has its settings on the first level, and their runs on the second.
constexpr int deepestFolderLevel = 2;

/// Throws only Cancelled.
LookedInput lookAt(const QString& path, const LoadOptions& options, LoadProgress* progress = nullptr);

} // namespace hws

#pragma once

#include "core/readers/input.h"

#include <any>
#include <functional>
#include <span>

namespace hws {

/// Frees what the user has not asked for. It is called on any thread.
using TrimSampler = std::function<void(Sampler&)>;

/// What passes between the loader and a reader, beside the bytes and the runs.
struct ReadContext {
    LogOptions log;
    /// A reader of large files hands it each sampler as soon as that is whole. It may be empty.
    TrimSampler trim;
    /// Opens a file that belongs with this one; nothing where there is none. It may be empty.
    std::function<std::optional<Input>(const QString& path)> openCompanion;

    /// The reader adds those of the options' columns that it has used, and the names of all that there are.
    QStringList usedColumns;
    QStringList offeredColumns;
};

/// Turns one kind of file into runs. The loader fills in their sources, any label that they lack, and the file of each
/// warning and error.
struct Reader {
    enum class Standing {
        /// It knows when its job began and ended. In a folder that has one, logs are left out.
        Recording,
        /// Of a known tool.
        Log,
        /// Any rows under a header.
        Table,
    };

    /// For the list of inputs: "hws". Empty leaves it out.
    QString name;
    /// Decides by content alone.
    std::function<bool(const QByteArray& head, const LogOptions& options)> recognises;
    /// Returns at least one run, or throws Error.
    std::function<std::vector<Run>(Input& input, ReadContext& context)> read;
    Standing standing = Standing::Recording;

    // The rest is what few readers have. A function may be null.

    /// As Run::recordsAllDevices.
    bool recordsAllDevices = false;
    /// Its files grow by whole lines, but have no header above them.
    bool isHeaderlessLog = false;
    /// The head has its keys only within other text, as a script or a note may.
    bool (*isMerelyQuoted)(const QByteArray& head) = nullptr;
    /// Set where a job may write a file for each rank. Gives the rank that the head states, if any.
    std::optional<int> (*statedRank)(const QByteArray& head) = nullptr;
    /// Set for files that a job may write itself. Says whether it did; they then give way to a logger's.
    std::function<bool(const QByteArray& head, const LogOptions& options)> isOfJob;
    /// Reading another of `paths` reads this file too.
    bool (*isCompanion)(const QString& path, const QStringList& paths) = nullptr;
    /// Set where the files that are opened together tell one history, in which a run may span several. Each is then
    /// read as a part, and all parts give, for each, the runs that begin in it. Both throw Error.
    std::any (*readPart)(Input& input) = nullptr;
    std::vector<std::vector<Run>> (*combineParts)(std::vector<std::any> parts, const LogOptions& options,
                                                  LoadProgress* progress) = nullptr;
};

/// In the order in which they are asked.
std::span<const Reader> readers();

/// Of all readers, the commonest first.
QStringList inputNames();

} // namespace hws

#pragma once

#include "core/opening/look.h"

#include <QSet>

namespace hws {

/// The files of one folder, sorted into those that hold its runs, its events, and the rest. It refers to the folder.
class FolderChoice
{
public:
    FolderChoice(const LookedInput& folder, const LoadOptions& options);

    const std::vector<const LookedFile*>& taken() const { return m_taken; }
    const std::vector<const LookedFile*>& others() const { return m_others; }

    /// It has one recording, or logs that each come from another tool.
    bool mayBeOneRun() const;
    /// Whether that file, of the others, gives the phases of a run, or is the log of its job.
    bool holdsEvents(const LookedFile& file) const;
    /// Whether a file that cannot be read is named like those that are taken, and so was probably meant to be one of
    /// them.
    bool isLost(const LookedFile& file) const;
    /// It only has their suffix.
    bool mayBeMeantAsRun(const LookedFile& file) const;
    /// Whether that lost file would have been a run beside the one that is taken, and not a part of it.
    bool isAnotherRun(const LookedFile& file) const;
    /// Whether it was evidently meant to be a log, whatever its neighbours are called.
    static bool isFailedLog(const LookedFile& file);

private:
    std::vector<const LookedFile*> m_taken;
    std::vector<const LookedFile*> m_others;
    QSet<QString> m_suffixes;
    QSet<QString> m_patterns;
};

/// A file's or a folder's name without its digits.
QString patternOfName(const QString& path);

/// Of these paths, the files that are read along with another, and so give no run of their own.
QSet<QString> companionsAmong(const QStringList& paths);

} // namespace hws

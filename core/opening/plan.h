#pragma once

#include "core/opening/look.h"

namespace hws {

/// Paths that are opened together. With --merge or --join they make one run.
struct InputGroup {
    QStringList paths;
    Repeat repeat = Repeat::None;
};

struct PlannedFile {
    Source source;
    /// As LookedFile has it.
    const Reader* reader = nullptr;
    /// The user has named the file itself, and not its folder.
    bool isNamed = true;
    /// As LookedFile has it.
    std::optional<SmallFile> small;
};

/// One file, or the ranks or the parts of one job, as Source::job and Source::isJoined say. A file that was appended to
/// gives several runs.
struct PlannedRun {
    std::vector<PlannedFile> files;
    Repeat repeat = Repeat::None;
    /// Empty where the files give it.
    QString label;
    /// The folder that makes it a repeat of one setting of a sweep; or empty.
    QString setting;
    /// Nobody asked to join its files. They lie in one folder, and are runs of their own unless they overlap in time.
    bool joinsOnlyOverlapping = false;
    /// Set where the user has named the folder that it is, and should be told how that was read.
    QString namedFolder;
    /// Files of its folder that cannot be read, and may have held some of its energy.
    std::vector<Warning> losses;

    /// Gives a run of these files its label and its losses.
    void applyTo(Run& run) const;
};

/// What will be read, and what belongs together.
struct Plan {
    std::vector<PlannedRun> runs;
    /// The columns that options name. Some file must have each.
    QStringList namedColumns;
    /// About the files of a folder that are left out.
    std::vector<Warning> warnings;
    /// Those of them that have the suffix of the runs beside them, and so may have been meant as one.
    std::vector<Warning> strays;
    /// One for each input that can give no run.
    std::vector<Error> errors;
    /// How folders of folders were understood.
    QStringList notes;
};

/// Adds the inputs of one group.
void addToPlan(Plan& plan, const std::vector<LookedInput>& inputs, Repeat repeat, const LoadOptions& options);

/// For files that were read before, or that a workspace file holds.
Plan planOfSources(const std::vector<Source>& sources, const LoadOptions& options);

} // namespace hws

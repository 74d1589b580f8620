#pragma once

#include "core/model/run.h"
#include "core/readers/rows/header.h"

namespace hws {

/// What the user could settle about a log of rows.
struct LogQuestion {
    Source source;
    /// As it reads where no column is named.
    Header header;
    /// Empty where nothing is open, and the user has asked.
    QString reason;
};

/// What a load leaves to the user, beside its errors.
struct OpenQuestions {
    /// At most one for each header.
    std::vector<LogQuestion> logs;
    /// Inputs that are no recordings, but the events of one.
    QStringList eventFiles;
};

/// Reads the top of the file again. Nothing for a pipe, and for a file that is no log of rows.
std::optional<LogQuestion> questionAbout(const Source& source, const QString& reason = {});

/// `foreign` are the files that no reader took.
OpenQuestions openQuestions(const std::vector<RunPtr>& runs, const std::vector<Source>& foreign);

/// Those of the sources that must be read again, with the answer in them: the file that was asked about, perhaps all
/// others with its header, and the rest of their jobs.
std::vector<Source> withAnswer(std::vector<Source> sources, const LogQuestion& question, const LogOptions& answer,
                               bool isForHeader);

} // namespace hws

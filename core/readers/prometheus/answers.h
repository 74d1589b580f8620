#pragma once

#include "core/readers/input.h"

namespace hws::prometheus {

/// Without `__name__`, and in the order of their names.
struct Labels {
    std::vector<std::pair<QString, QString>> pairs;

    /// That of the first of `names` that has one; or empty.
    QString value(std::initializer_list<QStringView> names) const;
};

/// One series of one answer.
struct RecordedSeries {
    QString name;
    Labels labels;
    /// Whole milliseconds since 1970, rising. There is at least one.
    Column times;
    Column values;
    /// The place of its answer in the file.
    size_t answer = 0;
};

/// What one query returned, but for its series.
struct Answer {
    /// In milliseconds; nothing where it has no series.
    std::optional<Range> time;
    double step = 0;
    /// Why series may be missing from it.
    std::vector<Warning> problems;
};

/// A file or a pipe, in which answers may follow each other.
struct AnswerFile {
    QString path;
    std::vector<Answer> answers;
    std::vector<RecordedSeries> series;
};

bool holdsAnswers(const QByteArray& head);

/// Throws Error where it has no series, or passes a limit.
AnswerFile readAnswers(Input& input);

} // namespace hws::prometheus

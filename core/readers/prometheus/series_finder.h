#pragma once

#include "core/readers/prometheus/answers.h"

#include <QHash>

namespace hws::prometheus {

/// A series whose numbers are still text, so that any core can convert them.
struct FoundSeries {
    RecordedSeries series;
    std::string points;
    bool hasLabels = false;
    bool isDamaged = false;
};

/// Walks through JSON a block at a time, and finds each object with `metric` and `values`, wherever it lies. A parser
/// that builds a tree would need several times the memory of a file that may have gigabytes.
class SeriesFinder
{
public:
    explicit SeriesFinder(Input& input)
        : m_input(input)
    {
    }

    /// Nothing at the end, or where the text is damaged. Throws Error past a limit.
    std::optional<FoundSeries> next();
    /// After the last series.
    std::vector<Answer> takeAnswers() { return std::move(m_answers); }

private:
    struct Level {
        bool isObject = false;
        /// Of the member that is being read; empty between members.
        std::optional<QString> key;
        FoundSeries found;
    };

    bool readMore();
    /// The distance to the next such character, from `from` on. Throws Error where it is above `most`.
    std::optional<size_t> distanceTo(char wanted, size_t from, size_t most, QStringView what);
    /// These return false where the text is not as it should be.
    bool readToken(std::optional<FoundSeries>& found);
    bool readText();
    bool readWord();
    bool skipRemark();
    bool takePoints();
    void open(bool isObject);
    bool close(bool isObject, std::optional<FoundSeries>& found);

    QString decoded(std::string_view quoted);
    void useText(const QString& text);
    /// Of the member that holds the level `up` above the innermost.
    QStringView keyAbove(size_t up) const;
    void report(WarningKind kind, const QString& problem, const QString& advice);

    Input& m_input;
    std::string m_text;
    size_t m_at = 0;
    size_t m_passed = 0;
    bool m_isDrained = false;
    bool m_hasEnded = false;
    size_t m_seriesCount = 0;
    std::vector<Level> m_levels;
    std::vector<Answer> m_answers;
    /// Labels repeat from series to series, and so share their memory.
    QHash<QByteArray, QString> m_knownTexts;
};

} // namespace hws::prometheus

#pragma once

#include "core/analysis/findings/peers.h"
#include "core/analysis/matrix_options.h"
#include <QDate>

namespace hws {

/// One part of the file names, such as the compiler.
struct Category {
    QString name;
    /// In order of their numbers, or else in natural order.
    QStringList values;
    /// Parallel to the values, for an ordered category; otherwise empty.
    Values numbers;

    bool isOrdered() const { return !numbers.empty(); }
    /// "threads", or "file name field 3" for one that is only numbered.
    QString spokenName() const;
};

/// Runs, placed by their file names. It refers to the runs that it was made from.
struct Campaign {
    struct Entry {
        const OpenRun* run = nullptr;
        /// For each category, an index into its values.
        std::vector<qsizetype> place;
    };

    std::vector<Category> categories;
    /// By place, so the order of the inputs does not matter.
    std::vector<Entry> entries;
    /// What the passes test, parallel to the entries. The time is always the first.
    std::vector<PeerMeasure> measures;
    /// What is only shown.
    std::vector<PeerMeasure> details;
    /// Names that do not fit, and figures that were not found.
    std::vector<Warning> warnings;

    const QString& value(size_t entry, size_t category) const;
    /// The entry's values in all other categories than these.
    CategoryValues valuesApartFrom(size_t entry, const std::vector<size_t>& varied) const;
    /// The sets of entries that differ in these categories only.
    std::vector<PeerSet> groupsVarying(const std::vector<size_t>& varied) const;
};

/// "compiler gcc, flag O2", or "gcc, O2" where the categories are only numbered.
QString placeText(const CategoryValues& where);

/// The first date in a file name, as 2026-03-04, 2026_03_04 or 20260304; invalid where there is none.
QDate dateInName(const QString& name);

/// The categories and entries of the runs. Throws an Error where no name fits the categories given.
Campaign placeRuns(const std::vector<const OpenRun*>& runs, const MatrixOptions& options);

/// Adds the measures and details. Throws an Error for a broken table of figures.
void measureRuns(Campaign& campaign, const MatrixOptions& options);

} // namespace hws

#pragma once

#include "core/workspace/charts/catalog.h"

#include <QAbstractItemModel>

namespace hws {

/// A tree of check boxes, two levels deep, or a flat list. It asks for a change, and shows what it is then told.
class FilterModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    /// `labels`, `otherNames` and `checked` are by leaf. The other names are for the search and the tooltip.
    void setTree(std::vector<FilterBranch> branches, QStringList labels, QStringList otherNames,
                 std::vector<bool> checked);
    void setChecked(const std::vector<bool>& checked);
    /// Leaves out what does not match. A branch then stands for its matching leaves only.
    void setSearch(const QString& search);

    bool isFlat() const { return m_isFlat; }
    const std::vector<bool>& checked() const { return m_checked; }
    /// At or below the index; with an invalid one, all that match the search.
    std::vector<size_t> leavesAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void checkRequested(const std::vector<bool>& checked);

private:
    void applySearch();

    std::vector<FilterBranch> m_branches;
    std::vector<FilterBranch> m_shown;
    QStringList m_labels;
    QStringList m_otherNames;
    std::vector<bool> m_checked;
    QString m_search;
    bool m_isFlat = false;
};

} // namespace hws

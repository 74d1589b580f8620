#include "widgets/filter/filter_model.h"

#include "core/workspace/charts/search_rule.h"
#include "widgets/common/plain_text.h"

namespace hws {
namespace {

// A leaf's index carries the position of its branch, counted from 1.
constexpr quintptr branchId = 0;

} // namespace

void FilterModel::setTree(std::vector<FilterBranch> branches, QStringList labels, QStringList otherNames,
                          std::vector<bool> checked)
{
    // A reload mostly brings the same tree, whose open branches should stay open.
    const auto isSame = [](const FilterBranch& left, const FilterBranch& right) {
        return left.title == right.title && left.leaves == right.leaves;
    };
    if (labels == m_labels && otherNames == m_otherNames && std::ranges::equal(branches, m_branches, isSame)) {
        setChecked(checked);
        return;
    }
    beginResetModel();
    m_branches = std::move(branches);
    m_labels = std::move(labels);
    m_otherNames = std::move(otherNames);
    m_checked = std::move(checked);
    m_isFlat = m_branches.size() == 1 && m_branches.front().title.isEmpty();
    applySearch();
    endResetModel();
}

void FilterModel::setChecked(const std::vector<bool>& checked)
{
    const std::vector<bool> before = std::exchange(m_checked, checked);
    for (size_t position = 0; position < m_shown.size(); ++position) {
        const std::vector<size_t>& leaves = m_shown[position].leaves;
        if (std::ranges::all_of(leaves, [&](size_t leaf) { return before[leaf] == checked[leaf]; }))
            continue;
        const QModelIndex branch = m_isFlat ? QModelIndex() : index(static_cast<int>(position), 0);
        emit dataChanged(index(0, 0, branch), index(rowCount(branch) - 1, 0, branch), {Qt::CheckStateRole});
        if (branch.isValid())
            emit dataChanged(branch, branch, {Qt::CheckStateRole});
    }
}

void FilterModel::setSearch(const QString& search)
{
    beginResetModel();
    m_search = search;
    applySearch();
    endResetModel();
}

std::vector<size_t> FilterModel::leavesAt(const QModelIndex& index) const
{
    if (!index.isValid()) {
        std::vector<size_t> leaves;
        for (const FilterBranch& branch : m_shown)
            leaves.insert(leaves.end(), branch.leaves.begin(), branch.leaves.end());
        return leaves;
    }
    const auto row = static_cast<size_t>(index.row());
    if (index.internalId() == branchId)
        return m_shown[row].leaves;
    return {m_shown[index.internalId() - 1].leaves[row]};
}

QModelIndex FilterModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    if (parent.isValid())
        return createIndex(row, column, static_cast<quintptr>(parent.row()) + 1);
    return createIndex(row, column, m_isFlat ? 1 : branchId);
}

QModelIndex FilterModel::parent(const QModelIndex& child) const
{
    if (!child.isValid() || m_isFlat || child.internalId() == branchId)
        return {};
    return createIndex(static_cast<int>(child.internalId() - 1), 0, branchId);
}

int FilterModel::rowCount(const QModelIndex& parent) const
{
    if (parent.isValid())
        return parent.internalId() == branchId ? static_cast<int>(m_shown[parent.row()].leaves.size()) : 0;
    return static_cast<int>(m_isFlat && !m_shown.empty() ? m_shown.front().leaves.size() : m_shown.size());
}

int FilterModel::columnCount(const QModelIndex& /*parent*/) const
{
    return 1;
}

Qt::ItemFlags FilterModel::flags(const QModelIndex& index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable : Qt::NoItemFlags;
}

QVariant FilterModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole) {
        const QString text =
            printable(index.internalId() == branchId ? m_shown[index.row()].title
                                                     : m_labels[static_cast<qsizetype>(leavesAt(index).front())]);
        if (role == Qt::DisplayRole)
            return text;
        const QString other =
            index.internalId() == branchId ? QString() : m_otherNames[static_cast<qsizetype>(leavesAt(index).front())];
        return plainTooltip(other.isEmpty() ? text : text + u'\n' + printable(other));
    }
    if (role != Qt::CheckStateRole)
        return {};
    const std::vector<size_t> leaves = leavesAt(index);
    const auto ticked = std::ranges::count_if(leaves, [this](size_t leaf) { return m_checked[leaf]; });
    if (ticked == 0)
        return Qt::Unchecked;
    return ticked == std::ssize(leaves) ? Qt::Checked : Qt::PartiallyChecked;
}

bool FilterModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    std::vector<bool> checked = m_checked;
    for (const size_t leaf : leavesAt(index))
        checked[leaf] = value.toInt() != Qt::Unchecked;
    emit checkRequested(checked);
    return true;
}

void FilterModel::applySearch()
{
    m_shown = m_branches;
    if (m_search.isEmpty())
        return;
    for (FilterBranch& branch : m_shown) {
        std::erase_if(branch.leaves, [&](size_t leaf) {
            const auto place = static_cast<qsizetype>(leaf);
            return !matchesSearch(branch.title + u'.' + m_labels[place], m_search, m_otherNames[place]);
        });
    }
    std::erase_if(m_shown, [](const FilterBranch& branch) { return branch.leaves.empty(); });
}

} // namespace hws

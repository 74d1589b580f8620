#pragma once

#include "core/workspace/tracks/log_lines.h"

#include <QAbstractTableModel>

namespace hws {

/// The time and the text of each line of one log that a search has left.
class LogModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Its log may be null.
    void show(ShownLog shown, const QString& search);
    const ShownLog& shown() const { return m_shown; }
    size_t placeOf(int row) const { return m_found ? (*m_found)[size_t(row)] : size_t(row); }
    /// Nothing for a line that the search hides.
    std::optional<int> rowOf(size_t place) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    ShownLog m_shown;
    /// Nothing without a search.
    std::optional<std::vector<quint32>> m_found;
};

} // namespace hws

#pragma once

#include "core/analysis/statistics/statistics.h"
#include "views/session/session.h"

#include <QAbstractTableModel>

namespace hws {

/// The statistics of many series over one range. A row is worked out when it is first looked at.
class RangeModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { RunLabel, Device, Metric, Unit, Minimum, Maximum, Mean, Energy, Samples, ColumnCount };

    RangeModel(const Session& session, QObject* parent);

    /// `range` is on the shared axis. State series are left out.
    void setCurves(const std::vector<Catalog::CurveRef>& curves, Range range);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    /// A missing value sorts last. A negative column leaves the order alone.
    void sort(int column, Qt::SortOrder order) override;

private:
    struct Row {
        Catalog::CurveRef curve;
        mutable std::optional<RangeStatistics> statistics;
    };

    const Sampler& samplerOf(const Row& row) const;
    QString textOf(const Row& row, int column) const;
    std::optional<double> numberOf(const Row& row, int column) const;

    const Session& m_session;
    Range m_range;
    std::vector<Row> m_rows;
};

} // namespace hws

#pragma once

#include "views/session/session.h"

#include <QAbstractListModel>

namespace hws {

/// A metric in one unit, with the curves of it that a custom plot can take.
struct MetricChoice {
    QString unit;
    /// "Power"
    QString label;
    std::vector<Catalog::CurveRef> curves;
};

/// What the filters and the search leave, by unit. `firstUnit` comes first.
std::vector<MetricChoice> metricChoices(const Session& session, const QString& search, const QString& firstUnit);

/// A row for each curve, which names its run, device and metric.
class CurveListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    CurveListModel(const Session& session, QObject* parent);

    void setCurves(std::vector<Catalog::CurveRef> curves);
    CustomSeries seriesAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    const Session& m_session;
    std::vector<Catalog::CurveRef> m_curves;
};

} // namespace hws

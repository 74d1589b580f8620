#include "views/panels/range_model.h"

#include "widgets/common/copyable_table.h"

namespace hws {

RangeModel::RangeModel(const Session& session, QObject* parent)
    : QAbstractTableModel(parent)
    , m_session(session)
{
    connect(&session, &Session::runsAboutToChange, this, [this] { setCurves({}, {}); });
}

void RangeModel::setCurves(const std::vector<Catalog::CurveRef>& curves, Range range)
{
    beginResetModel();
    m_range = range;
    m_rows.clear();
    for (const Catalog::CurveRef& curve : curves) {
        if (const Row row{curve, std::nullopt}; !samplerOf(row).series[curve.series].isState())
            m_rows.push_back(row);
    }
    endResetModel();
}

int RangeModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RangeModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant RangeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList titles{u"Run"_s,     u"Device"_s, u"Metric"_s,     u"Unit"_s,   u"Minimum"_s,
                                    u"Maximum"_s, u"Mean"_s,   u"Energy [J]"_s, u"Samples"_s};
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (section < Minimum ? Qt::AlignLeft : Qt::AlignRight));
    if (role == Qt::ToolTipRole && section == Mean)
        return u"Weighted by time"_s;
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

QVariant RangeModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole && role != CopyableTable::exactValueRole)
        return {};
    if (index.column() < Minimum)
        return printable(textOf(row, index.column()));
    const std::optional<double> number = numberOf(row, index.column());
    if (role == CopyableTable::exactValueRole)
        return number ? *number : QVariant();
    return index.column() == Samples ? fixedNumber(*number, 0) : roundedNumber(number);
}

void RangeModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0)
        return;
    const bool ascends = order == Qt::AscendingOrder;
    beginResetModel();
    std::ranges::stable_sort(m_rows, [&](const Row& left, const Row& right) {
        if (column < Minimum)
            return naturalLess(textOf(ascends ? left : right, column), textOf(ascends ? right : left, column));
        const std::optional<double> first = numberOf(left, column);
        const std::optional<double> second = numberOf(right, column);
        if (!first || !second)
            return first.has_value();
        return ascends ? *first < *second : *second < *first;
    });
    endResetModel();
}

const Sampler& RangeModel::samplerOf(const Row& row) const
{
    return m_session.workspace().runs[row.curve.run].run->samplers[row.curve.sampler];
}

QString RangeModel::textOf(const Row& row, int column) const
{
    const Series& series = samplerOf(row).series[row.curve.series];
    switch (column) {
    case RunLabel:
        return m_session.workspace().runs[row.curve.run].label;
    case Device: {
        const std::optional<size_t> device = m_session.catalog().findDevice(row.curve.run, samplerOf(row).device);
        return device ? m_session.catalog().devices[*device].title() : QString();
    }
    case Metric:
        return series.title.isEmpty() ? series.metric : series.title;
    default:
        return series.valueUnit();
    }
}

std::optional<double> RangeModel::numberOf(const Row& row, int column) const
{
    if (!row.statistics) {
        const Sampler& sampler = samplerOf(row);
        row.statistics = rangeStatistics(sampler, sampler.series[row.curve.series],
                                         m_range.shifted(-m_session.catalog().timeAxis.offset(sampler)),
                                         *m_session.workspace().runs[row.curve.run].summary->energies);
    }
    switch (column) {
    case Minimum:
        return row.statistics->minimum;
    case Maximum:
        return row.statistics->maximum;
    case Mean:
        return row.statistics->mean;
    case Energy:
        return row.statistics->joules;
    default:
        return static_cast<double>(row.statistics->samples);
    }
}

} // namespace hws

#include "views/custom/series_choices.h"

#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/charts/search_rule.h"
#include "widgets/common/icons.h"

namespace hws {
namespace {

QString curveChoiceLabel(const Session& session, const Catalog::CurveRef& curve)
{
    const OpenRun& run = session.workspace().runs[curve.run];
    const Sampler& sampler = run.run->samplers[curve.sampler];
    return customSeriesLabel(session.workspace(), session.catalog(), run, sampler, sampler.series[curve.series]);
}

/// The recorded name tells metrics of one title apart.
QString metricChoiceLabel(const Catalog& catalog, const Series& series)
{
    const QString& title = std::ranges::find(catalog.metrics, series.name(), &Catalog::Metric::name)->title;
    return std::ranges::count(catalog.metrics, title, &Catalog::Metric::title) > 1
               ? u"%1 (%2)"_s.arg(title, series.name())
               : title;
}

} // namespace

std::vector<MetricChoice> metricChoices(const Session& session, const QString& search, const QString& firstUnit)
{
    const Workspace& workspace = session.workspace();
    std::map<std::tuple<bool, QString, QString, QString>, MetricChoice> sorted;
    for (const Catalog::CurveRef& curve : shownCurves(session.catalog(), View(), session.visibility())) {
        const Sampler& sampler = workspace.runs[curve.run].run->samplers[curve.sampler];
        const Series& series = sampler.series[curve.series];
        if (series.isState() ||
            (!search.isEmpty() &&
             !matchesSearch(withUnit(curveChoiceLabel(session, curve), series.unit), search,
                            QStringList{sampler.device.label(), series.name(), series.recordedName}.join(u' '))))
            continue;
        MetricChoice& choice = sorted[{series.unit != firstUnit, series.unit, series.group, series.metric}];
        if (choice.curves.empty()) {
            choice.unit = series.unit;
            choice.label = metricChoiceLabel(session.catalog(), series);
        }
        choice.curves.push_back(curve);
    }
    std::vector<MetricChoice> choices;
    choices.reserve(sorted.size());
    for (auto& [order, choice] : sorted)
        choices.push_back(std::move(choice));
    return choices;
}

CurveListModel::CurveListModel(const Session& session, QObject* parent)
    : QAbstractListModel(parent)
    , m_session(session)
{
    connect(&session, &Session::runsAboutToChange, this, [this] { setCurves({}); });
}

void CurveListModel::setCurves(std::vector<Catalog::CurveRef> curves)
{
    beginResetModel();
    m_curves = std::move(curves);
    endResetModel();
}

CustomSeries CurveListModel::seriesAt(const QModelIndex& index) const
{
    return customSeriesOf(m_session.workspace(), m_curves[index.row()]);
}

int CurveListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_curves.size());
}

QVariant CurveListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Workspace& workspace = m_session.workspace();
    const Catalog::CurveRef& curve = m_curves[index.row()];
    if (role == Qt::DisplayRole)
        return printable(curveChoiceLabel(m_session, curve));
    if (role == Qt::DecorationRole && workspace.isComparison())
        return colorIcon(QColor(workspace.runs[curve.run].color));
    return {};
}

} // namespace hws

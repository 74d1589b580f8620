#include "views/custom/series_choices.h"

#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/charts/search_rule.h"
#include "widgets/common/icons.h"

namespace hws {
namespace {

QString curveChoiceLabel(const Workspace& workspace, const Catalog::CurveRef& curve)
{
    const OpenRun& run = workspace.runs[curve.run];
    const Sampler& sampler = run.run->samplers[curve.sampler];
    return customSeriesLabel(workspace, run, sampler.device, sampler.series[curve.series].metric);
}

} // namespace

std::vector<MetricChoice> metricChoices(const Session& session, const QString& search,
                                        const std::optional<QString>& firstUnit)
{
    const Workspace& workspace = session.workspace();
    std::map<std::tuple<bool, QString, QString, QString>, MetricChoice> sorted;
    for (const Catalog::CurveRef& curve : shownCurves(session.catalog(), View(), session.visibility())) {
        const Series& series = workspace.runs[curve.run].run->samplers[curve.sampler].series[curve.series];
        if (series.isState() ||
            (!search.isEmpty() && !matchesSearch(u"%1 %2 %3 [%4]"_s.arg(curveChoiceLabel(workspace, curve),
                                                                        series.name(), series.title, series.unit),
                                                 search)))
            continue;
        MetricChoice& choice = sorted[{series.unit != firstUnit, series.unit, series.group, series.metric}];
        if (choice.curves.empty()) {
            choice.unit = series.unit;
            choice.label =
                u"%1 · %2  [%3]"_s.arg(series.group, series.metric, series.unit.isEmpty() ? dash() : series.unit);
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
        return printable(curveChoiceLabel(workspace, curve));
    if (role == Qt::DecorationRole && workspace.isComparison())
        return colorIcon(QColor(workspace.runs[curve.run].color));
    return {};
}

} // namespace hws

#include "views/panels/runs_model.h"

#include "core/workspace/charts/run_colors.h"
#include "widgets/common/icons.h"
#include "widgets/common/plain_text.h"

namespace hws {
namespace {

QString roleText(const Workspace& workspace, const OpenRun& run)
{
    if (!workspace.isComparison())
        return {};
    if (run.id == workspace.baseline)
        return u"baseline"_s;
    if (run.repeat == Repeat::None)
        return printable(run.setting);
    return run.repeat == Repeat::OfBaseline ? u"base repeat"_s : u"candidate"_s;
}

QString runTooltip(const OpenRun& run)
{
    QStringList paths;
    for (const Source& source : run.run->sources)
        paths << source.path;
    return plainTooltip(printable(run.label) + u'\n' + printable(listText(paths, 3)));
}

} // namespace

RunsModel::RunsModel(Session& session, QObject* parent)
    : QAbstractTableModel(parent)
    , m_session(session)
{
    connect(&session, &Session::runsAboutToChange, this, &RunsModel::beginResetModel);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Change::Runs)
            endResetModel();
        else if (changes & (Change::Labels | Change::Selection | Change::Events) && rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    });
}

int RunsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_session.workspace().runs.size());
}

int RunsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags RunsModel::flags(const QModelIndex& index) const
{
    Qt::ItemFlags flags = QAbstractTableModel::flags(index);
    flags.setFlag(Qt::ItemIsUserCheckable, index.column() == Label || index.column() == Events);
    flags.setFlag(Qt::ItemIsEditable, index.column() == Label);
    return flags;
}

QVariant RunsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{u"Run"_s, u"Role"_s, u"Events"_s}.value(section);
}

QVariant RunsModel::data(const QModelIndex& index, int role) const
{
    if (index.row() < 0 || index.row() >= rowCount())
        return {};
    const OpenRun& run = m_session.workspace().runs[index.row()];
    if (role == Qt::CheckStateRole && index.column() != Role) {
        const bool isTicked = index.column() == Label ? run.selected : run.showEvents;
        return isTicked ? Qt::Checked : Qt::Unchecked;
    }
    if (index.column() == Role && role == Qt::DisplayRole)
        return roleText(m_session.workspace(), run);
    if (index.column() != Label)
        return {};
    switch (role) {
    case Qt::DisplayRole:
        return printable(run.label);
    case Qt::EditRole:
        return run.label;
    case Qt::DecorationRole:
        return rowCount() == 1 && colorsTellDevices(m_session.workspace()) ? QVariant() : colorIcon(QColor(run.color));
    case Qt::ToolTipRole:
        return runTooltip(run);
    default:
        return {};
    }
}

bool RunsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (index.row() < 0 || index.row() >= rowCount() || index.column() == Role)
        return false;
    const auto row = static_cast<size_t>(index.row());
    if (role == Qt::EditRole && index.column() == Label)
        return rename(row, value.toString().trimmed());
    if (role != Qt::CheckStateRole)
        return false;
    const bool isLabel = index.column() == Label;
    m_session.edit(isLabel ? Change::Selection : Change::Events, [&](Workspace& workspace) {
        (isLabel ? workspace.runs[row].selected : workspace.runs[row].showEvents) = value.toInt() == Qt::Checked;
    });
    return true;
}

bool RunsModel::rename(size_t row, const QString& label)
{
    const std::vector<OpenRun>& runs = m_session.workspace().runs;
    if (label.isEmpty() || label == runs[row].label)
        return false;
    if (std::ranges::count(runs, label, &OpenRun::label) > 0) {
        emit m_session.failed(
            u"Another run is called “%1”; choose a name that tells them apart"_s.arg(printable(label)));
        return false;
    }
    m_session.edit(Change::Labels, [&](Workspace& workspace) { workspace.runs[row].label = label; });
    return true;
}

} // namespace hws

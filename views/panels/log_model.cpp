#include "views/panels/log_model.h"

#include "core/workspace/tracks/ruler.h"

namespace hws {

void LogModel::show(ShownLog shown, const QString& search)
{
    beginResetModel();
    m_shown = std::move(shown);
    m_found.reset();
    if (m_shown.log && !search.isEmpty())
        m_found = m_shown.log->linesContaining(search);
    endResetModel();
}

std::optional<int> LogModel::rowOf(size_t place) const
{
    if (!m_found)
        return int(place);
    const auto found = std::ranges::lower_bound(*m_found, place);
    return found != m_found->end() && *found == place ? std::optional(int(found - m_found->begin())) : std::nullopt;
}

int LogModel::rowCount(const QModelIndex& parent) const
{
    if (parent.isValid() || !m_shown.log)
        return 0;
    return int(m_found ? m_found->size() : m_shown.log->size());
}

int LogModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : 2;
}

QVariant LogModel::data(const QModelIndex& index, int role) const
{
    const bool isTime = index.column() == 0;
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (isTime ? Qt::AlignRight : Qt::AlignLeft));
    if (role != Qt::DisplayRole)
        return {};
    const size_t place = placeOf(index.row());
    return isTime ? elapsedText(m_shown.log->times[place] + m_shown.offset, 3) : printable(m_shown.log->textOf(place));
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == 0 ? u"Time [s]"_s : u"Line"_s;
}

} // namespace hws

#pragma once

#include "views/session/session.h"

#include <QAbstractTableModel>

namespace hws {

/// A row for each open run. Ticking and renaming change the session.
class RunsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Label, Role, Events, ColumnCount };

    RunsModel(Session& session, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    bool rename(size_t row, const QString& label);

    Session& m_session;
};

} // namespace hws

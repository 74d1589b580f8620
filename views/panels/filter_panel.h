#pragma once

#include "views/session/session_page.h"

class QLineEdit;
class QTreeView;

namespace hws {

class FilterTree;

/// The Device or the Metric tree.
class FilterPanel : public SessionPage
{
    Q_OBJECT

public:
    enum class Subject { Devices, Metrics };

    FilterPanel(Session& session, Subject subject, QWidget* parent = nullptr);

    /// Even where there are too few items to offer it.
    void focusSearch();
    QSize sizeHint() const override;

signals:
    /// Rows were folded or unfolded, or the search has appeared.
    void sizeHintChanged();

protected:
    void refresh(Changes changes) override;

private:
    void apply(const std::vector<bool>& checked);
    void showSearch(bool isShown);
    void unfoldIfShort();

    Subject m_subject;
    FilterTree* m_tree;
    QTreeView* m_rows;
    QLineEdit* m_search;
};

} // namespace hws

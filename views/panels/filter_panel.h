#pragma once

#include "views/session/session_page.h"

namespace hws {

class FilterTree;

/// The Device or the Metric tree.
class FilterPanel : public SessionPage
{
    Q_OBJECT

public:
    enum class Subject { Devices, Metrics };

    FilterPanel(Session& session, Subject subject, QWidget* parent = nullptr);

protected:
    void refresh(Changes changes) override;

private:
    void apply(const std::vector<bool>& checked);

    Subject m_subject;
    FilterTree* m_tree;
};

} // namespace hws

#pragma once

#include "views/session/session_page.h"

class QLabel;
class QToolButton;

namespace hws {

class CopyableTable;
class RangeModel;

/// Statistics over the marked range, or else over the visible time.
class RangePanel : public SessionPage
{
    Q_OBJECT

public:
    using CurveSource = std::function<std::vector<Catalog::CurveRef>()>;

    /// `curves` gives the series of the page that is in front.
    RangePanel(Session& session, CurveSource curves, QWidget* parent = nullptr);

    QSize sizeHint() const override;

protected:
    void refresh(Changes changes) override;

private:
    void updateRows();

    CurveSource m_curves;
    QLabel* m_heading;
    QToolButton* m_zoom;
    QToolButton* m_clear;
    RangeModel* m_model;
    CopyableTable* m_table;
};

} // namespace hws

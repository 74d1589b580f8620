#pragma once

#include "core/sheets/sheet.h"
#include "views/session/session_page.h"

namespace hws {

class SheetView;

/// A tab that shows a sheet, and follows its links.
class SheetPage : public SessionPage
{
    Q_OBJECT

public:
    std::optional<Exportable> currentExportable() const override;

protected:
    /// Every sheet depends on these.
    static constexpr Changes runChanges = Change::Runs | Change::Labels | Change::Selection;

    SheetPage(Session& session, QWidget* parent);

    /// Above the sheet, where it does not scroll.
    void setControls(QWidget* controls);
    /// A failure takes the place of the sheet, and `whenEmpty` that of an empty one.
    void showSheet(const std::function<Sheet()>& build, const QString& whenEmpty);

private:
    SheetView* m_view;
};

} // namespace hws

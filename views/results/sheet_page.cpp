#include "views/results/sheet_page.h"

#include "widgets/common/failure.h"
#include "widgets/sheet/sheet_view.h"

#include <QBoxLayout>
#include <QScrollBar>

namespace hws {

SheetPage::SheetPage(Session& session, QWidget* parent)
    : SessionPage(session, parent)
    , m_view(new SheetView(session.exporter(), this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_view, 1);
    setFocusProxy(m_view);
    connect(m_view, &SheetView::followed, &session, &Session::follow);
    connect(&session, &Session::replaced, this, [this] { m_view->verticalScrollBar()->setValue(0); });
}

std::optional<Exportable> SheetPage::currentExportable() const
{
    return m_view->currentExportable();
}

void SheetPage::setControls(QWidget* controls)
{
    static_cast<QBoxLayout*>(layout())->insertWidget(0, controls);
}

void SheetPage::showSheet(const std::function<Sheet()>& build, const QString& whenEmpty)
{
    Sheet sheet;
    if (const std::optional<QString> failure = failureOf([&] { sheet = build(); }))
        sheet = {{u"This tab cannot be shown"_s, Sentences{{{*failure, Sentences::Tone::Bad}}}}};
    else if (sheet.empty())
        sheet = {{u"Nothing to show"_s, Sentences{{{whenEmpty}}}}};
    m_view->setSheet(std::move(sheet));
}

} // namespace hws

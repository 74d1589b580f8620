#include "widgets/sheet/box_card.h"

#include "widgets/common/buttons.h"
#include "widgets/common/card_frame.h"
#include "widgets/common/popup_menu.h"
#include "widgets/common/search.h"
#include "widgets/sheet/drawing_view.h"
#include "widgets/sheet/labels.h"
#include "widgets/sheet/sentence_list.h"
#include "widgets/sheet/stacked_bar.h"
#include "widgets/sheet/table_view.h"
#include "widgets/sheet/tile_grid.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>

namespace hws {
namespace {

constexpr size_t mostRowsSeenAtAGlance = 15;

} // namespace

BoxCard::BoxCard(Box box, Exporter& exporter, QWidget* parent)
    : QWidget(parent)
    , m_box(std::make_shared<const Box>(std::move(box)))
    , m_exporter(exporter)
{
    setObjectName(m_box->title);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, m_box->title.isEmpty() ? 12 : 8, 14, 12);
    layout->setSpacing(4);
    auto* heading = new QHBoxLayout;
    layout->addLayout(heading);
    if (m_box->title.isEmpty())
        heading->addStretch(1);
    else
        heading->addWidget(headingLabel(printable(m_box->title), 1, this), 1);

    if (!m_box->lead.isEmpty())
        layout->addWidget(leadLabel(m_box->lead, this));
    if (const auto* table = std::get_if<Table>(&m_box->content); table && table->stackedColumn) {
        auto* bar = new StackedBar(*table, this);
        connect(bar, &StackedBar::followed, this, &BoxCard::followed);
        layout->addWidget(bar);
    }
    m_content = newContent(*heading);
    m_content->setAccessibleName(m_box->title);
    layout->addWidget(m_content, 1);
    if (!m_box->footnote.isEmpty())
        layout->addWidget(mutedLabel(m_box->footnote, this));
}

BoxCard::~BoxCard()
{
    // It refers to the box, which would otherwise go first.
    delete m_content;
}

bool BoxCard::fitsAbreast() const
{
    return mayStandAbreast(*m_box);
}

int BoxCard::comfortableWidth() const
{
    const int margins = 2 * layout()->contentsMargins().left();
    if (const auto* table = qobject_cast<TableView*>(m_content))
        return table->unscrolledWidth() + margins;
    const auto* view = qobject_cast<DrawingView*>(m_content);
    return view ? qCeil(view->drawing().comfortableWidth(font())) + margins : 0;
}

std::optional<Exportable> BoxCard::exportable() const
{
    if (!qobject_cast<DrawingView*>(m_content))
        return std::nullopt;
    return boxExportable(*m_box);
}

void BoxCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintCardFrame(painter, *this, false);
}

void BoxCard::contextMenuEvent(QContextMenuEvent* event)
{
    showExportMenu(event->globalPos());
}

QWidget* BoxCard::newContent(QBoxLayout& heading)
{
    if (const auto* tiles = std::get_if<Tiles>(&m_box->content))
        return new TileGrid(*tiles, this);
    if (const auto* sentences = std::get_if<Sentences>(&m_box->content)) {
        auto* list = new SentenceList(*sentences, this);
        connect(list, &SentenceList::followed, this, &BoxCard::followed);
        addCopyButton(heading, [this, list] { list->copyAll(m_box->lead); });
        return list;
    }
    if (const auto* table = std::get_if<Table>(&m_box->content)) {
        auto* view = new TableView(*table, this);
        connect(view, &TableView::followed, this, &BoxCard::followed);
        if (table->rows.size() > mostRowsSeenAtAGlance) {
            QLineEdit* search = searchField(u"Search the rows"_s, this);
            search->setObjectName(u"searchRows"_s);
            search->setMaximumWidth(16 * fontMetrics().height());
            connect(search, &QLineEdit::textChanged, view, &TableView::search);
            heading.addWidget(search);
        }
        addRowCount(heading, table->rows.size());
        addCopyButton(heading, [view] { view->copyAll(); });
        return view;
    }

    auto* view = new DrawingView(drawingOf(*m_box), this);
    connect(view, &DrawingView::followed, this, &BoxCard::followed);
    if (!std::holds_alternative<Scatter>(m_box->content))
        addRowCount(heading, view->drawing().rowCount());
    QToolButton* button = iconButton(u"export"_s, u"Export"_s, this);
    button->setObjectName(u"export"_s);
    connect(button, &QToolButton::clicked, this,
            [this, button] { showExportMenu(button->mapToGlobal(button->rect().bottomLeft())); });
    heading.addWidget(button);
    return view;
}

void BoxCard::addRowCount(QBoxLayout& heading, size_t rows)
{
    if (rows <= mostRowsSeenAtAGlance)
        return;
    QLabel* label = mutedLabel(countText(static_cast<qint64>(rows), u"row"_s), this);
    label->setWordWrap(false);
    heading.addWidget(label);
}

void BoxCard::addCopyButton(QBoxLayout& heading, const std::function<void()>& copy)
{
    QToolButton* button = iconButton(u"copy"_s, u"Copy"_s, this);
    button->setObjectName(u"copy"_s);
    connect(button, &QToolButton::clicked, this, [this, copy] {
        copy();
        emit m_exporter.progressed(u"Copied to the clipboard"_s);
    });
    heading.addWidget(button);
}

void BoxCard::showExportMenu(const QPoint& globalPosition)
{
    const std::optional<Exportable> chart = exportable();
    if (!chart)
        return;
    QMenu* menu = newPopupMenu(window());
    m_exporter.addActions(*menu, *chart);
    menu->popup(globalPosition);
}

} // namespace hws

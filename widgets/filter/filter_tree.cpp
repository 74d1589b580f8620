#include "widgets/filter/filter_tree.h"

#include "widgets/common/buttons.h"
#include "widgets/common/popup_menu.h"
#include "widgets/common/search.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QTreeView>

namespace hws {

FilterTree::FilterTree(const QString& searchName, QWidget* parent)
    : QWidget(parent)
    , m_model(new FilterModel(this))
    , m_search(searchField(searchName, this))
    , m_tree(new QTreeView(this))
{
    // A narrow dock has room for one word.
    m_search->setPlaceholderText(u"Search"_s);
    auto* top = new QHBoxLayout;
    top->addWidget(m_search, 1);
    for (const bool checked : {true, false}) {
        QToolButton* button = checked ? wordButton(u"All"_s, u"Show all that the search finds"_s, this)
                                      : wordButton(u"None"_s, u"Hide all that the search finds"_s, this);
        connect(button, &QToolButton::clicked, this, [this, checked] { checkMatches(checked); });
        top->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 0, 2);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_tree);
    setFocusProxy(m_search);

    m_tree->setModel(m_model);
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_tree->setMinimumHeight(40);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &FilterTree::showMenu);
    connect(m_search, &QLineEdit::textChanged, m_model, &FilterModel::setSearch);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (!m_search->text().isEmpty() && m_model->rowCount() > 0)
            checkOnly({});
    });
    connect(m_model, &QAbstractItemModel::modelReset, this, &FilterTree::arrangeBranches);
}

void FilterTree::checkMatches(bool checked)
{
    std::vector<bool> boxes = m_model->checked();
    for (const size_t leaf : m_model->leavesAt({}))
        boxes[leaf] = checked;
    emit m_model->checkRequested(boxes);
}

void FilterTree::checkOnly(const QModelIndex& index)
{
    std::vector<bool> boxes(m_model->checked().size());
    for (const size_t leaf : m_model->leavesAt(index))
        boxes[leaf] = true;
    emit m_model->checkRequested(boxes);
}

void FilterTree::showMenu(const QPoint& position)
{
    QMenu* menu = newPopupMenu(this);
    if (const QPersistentModelIndex index = m_tree->currentIndex(); index.isValid()) {
        menu->addAction(u"Show &Only This"_s, this, [this, index] {
            // A load that ends while the menu is open may bring another tree.
            if (index.isValid())
                checkOnly(index);
        });
    }
    if (!m_model->isFlat()) {
        menu->addAction(u"&Expand All"_s, m_tree, &QTreeView::expandAll);
        menu->addAction(u"&Collapse All"_s, m_tree, &QTreeView::collapseAll);
    }
    menu->popup(m_tree->viewport()->mapToGlobal(position));
}

void FilterTree::arrangeBranches()
{
    m_tree->setRootIsDecorated(!m_model->isFlat());
    if (!m_search->text().isEmpty())
        m_tree->expandAll();
}

} // namespace hws

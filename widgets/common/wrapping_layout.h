#pragma once

#include <QLayout>

namespace hws {

/// Sets its widgets like words: from left to right, and then on the next line.
class WrappingLayout : public QLayout
{
public:
    ~WrappingLayout() override;

    void addItem(QLayoutItem* item) override { m_items << item; }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return itemAt(index) ? m_items.takeAt(index) : nullptr; }

    QSize sizeHint() const override { return {0, 0}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    void setGeometry(const QRect& rect) override;

private:
    QList<QRect> placesIn(int width) const;

    QList<QLayoutItem*> m_items;
};

} // namespace hws

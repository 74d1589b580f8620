#pragma once

#include "core/sheets/sheet.h"
#include "widgets/export/exporter.h"

#include <QWidget>

class QBoxLayout;

namespace hws {

/// One box of a sheet: its title, a button to copy or export it, its content and its footnote.
class BoxCard : public QWidget
{
    Q_OBJECT

public:
    BoxCard(Box box, Exporter& exporter, QWidget* parent);
    ~BoxCard() override;

    bool fitsAbreast() const;
    /// For a chart or a table, the width below which it is better off alone in its row.
    int comfortableWidth() const;
    /// Set for a chart.
    std::optional<Exportable> exportable() const;

signals:
    void followed(const hws::Link& link);

protected:
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QWidget* newContent(QBoxLayout& heading);
    void addRowCount(QBoxLayout& heading, size_t rows);
    void addCopyButton(QBoxLayout& heading, const std::function<void()>& copy);
    void showExportMenu(const QPoint& globalPosition);

    std::shared_ptr<const Box> m_box;
    Exporter& m_exporter;
    QWidget* m_content = nullptr;
};

} // namespace hws

#pragma once

#include "widgets/sheet/drawing.h"

#include <QAbstractScrollArea>

namespace hws {

/// Shows a drawing. Its spots answer to the pointer, and to the arrow keys and Enter.
class DrawingView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    DrawingView(std::unique_ptr<Drawing> drawing, QWidget* parent);

    const Drawing& drawing() const { return *m_drawing; }

    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {}; }
    QSize minimumSizeHint() const override { return {}; }

signals:
    void followed(const hws::Link& link);

protected:
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void layOut();
    /// The tooltip goes to `position`, or else below the spot.
    void setCurrent(std::optional<Spot> spot, std::optional<QPoint> position = std::nullopt);
    void moveTo(std::optional<Spot> spot);
    void followCurrent();

    std::unique_ptr<Drawing> m_drawing;
    std::optional<Spot> m_current;
    std::optional<Spot> m_pressed;
};

} // namespace hws

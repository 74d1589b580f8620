#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace hws {

/// A message across the top of a page, which stays until it is closed and blocks nothing.
class Banner : public QWidget
{
    Q_OBJECT

public:
    enum class Tone { Notice, Failure };

    Banner(Tone tone, QWidget* parent);

    void addButton(const QString& text, QAction* action);
    void showMessage(const QString& message);
    /// Empty while the banner is closed.
    QString message() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
    QBoxLayout* m_layout;
    QLabel* m_label;
};

} // namespace hws

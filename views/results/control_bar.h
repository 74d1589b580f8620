#pragma once

#include <QComboBox>

namespace hws {

/// Labelled controls above a page, on as many lines as they need.
class ControlBar : public QWidget
{
    Q_OBJECT

public:
    struct Choice {
        QString label;
        QVariant value;
        /// For a run; empty for none.
        QString color;

        bool operator==(const Choice&) const = default;
    };

    explicit ControlBar(QWidget* parent);

protected:
    /// `name` becomes the control's object name. An empty label leaves it without one.
    void add(const QString& name, const QString& label, const QString& tooltip, QWidget* control);
    /// `chosen` is called for what the user does, and never for setChoices().
    QComboBox* addChoice(const QString& name, const QString& label, const QString& tooltip,
                         const std::function<void(const QVariant&)>& chosen);

    static void setChoices(QComboBox& box, const QList<Choice>& choices, const QVariant& current);
    /// With its label.
    static void setShown(QWidget& control, bool isShown) { control.parentWidget()->setVisible(isShown); }
};

} // namespace hws

#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace hws {

/// What the window shows while no run is open. It only says what the user asked for.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    /// `progress` takes the place of the buttons during a load.
    StartPage(QWidget* progress, QWidget* parent);

    void setRecentFiles(const QStringList& paths);
    void setLoading(bool isLoading);

signals:
    void openRequested();
    void folderRequested();
    void exampleRequested();
    void recentRequested(const QString& path);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* newChoices();

    QWidget* m_progress;
    QLabel* m_recentTitle;
    QListWidget* m_recent;
    QWidget* m_choices;
};

} // namespace hws

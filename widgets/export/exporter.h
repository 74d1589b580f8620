#pragma once

#include "widgets/common/background_work.h"
#include "widgets/export/picture.h"

#include <QObject>

#include <list>

#include <vector>

class QMenu;

namespace hws {

/// A snapshot of a chart, with all that can be saved of it.
struct Exportable {
    struct Data {
        /// "csv" or "json"
        QString suffix;
        /// Runs on another thread, so it holds copies.
        std::function<QByteArray()> contents;
    };

    Picture picture;
    std::vector<Data> data;
};

/// Asks where to save, writes in the background, and reports how it went. A write that has begun is finished even
/// when the window closes.
class Exporter : public QObject
{
    Q_OBJECT

public:
    /// It is given the path, and the inputs to pass on to writeFile().
    using Write = std::function<void(const QString&, const QStringList&)>;

    /// `inputs` names the files that must never be overwritten.
    explicit Exporter(std::function<QStringList()> inputs);
    ~Exporter() override;

    /// The parent of the dialogs. It is set before anything is exported.
    void setWindow(QWidget* window) { m_window = window; }

    /// Adds PNG, SVG, PDF, the data files, Copy Image and Print. Call it each time that a menu opens.
    void addActions(QMenu& menu, const Exportable& exportable);

    /// `contents` runs on another thread, and may throw.
    void save(const QString& title, const QString& suggestedName, const std::function<QByteArray()>& contents);
    /// The same for what writes the file itself. `afterwards` runs on this thread, once it is saved.
    void saveWith(const QString& title, const QString& suggestedName, const Write& write,
                  const std::function<void()>& afterwards = {});

    bool isWriting() const { return !m_writes.empty(); }

    void copyImage(const Picture& picture);
    void print(const Picture& picture);

signals:
    /// For the status bar.
    void progressed(const QString& message);
    void saved(const QString& path);
    void failed(const QString& message);

private:
    void saveImage(const Picture& picture, ImageFormat format, const QString& suffix);
    void writeInBackground(const QString& path, const Write& write, const std::function<void()>& afterwards);
    /// Reports a failure, and returns whether there was none.
    bool attempt(const std::function<void()>& work);

    std::function<QStringList()> m_inputs;
    QWidget* m_window = nullptr;
    std::list<BackgroundWork> m_writes;
};

} // namespace hws

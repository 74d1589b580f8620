#include "widgets/common/icons.h"

#include "core/model/text.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace hws {
namespace {

class TintedSvgEngine : public QIconEngine
{
public:
    explicit TintedSvgEngine(QString path)
        : m_path(std::move(path))
    {
    }

    QIconEngine* clone() const override { return new TintedSvgEngine(m_path); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QString color = QApplication::palette().color(group, QPalette::WindowText).name();
        const int side = std::min(size.width(), size.height());
        const QString key = m_path + color + QString::number(side);
        QPixmap result;
        QFile file(m_path);
        if (side <= 0 || QPixmapCache::find(key, &result) || !file.open(QIODevice::ReadOnly))
            return result;

        result = QPixmap(side, side);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        QSvgRenderer(file.readAll().replace("currentColor", color.toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, result);
        return result;
    }

private:
    QString m_path;
};

QPixmap colorDot(const QColor& color, const QPen& outline)
{
    QPixmap dot(48, 48);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(color);
    painter.drawEllipse(dot.rect().adjusted(6, 6, -6, -6));
    return dot;
}

} // namespace

QIcon actionIcon(const QString& name)
{
    return QIcon(new TintedSvgEngine(u":/icons/actions/%1.svg"_s.arg(name)));
}

QIcon applicationIcon()
{
    return QIcon(new TintedSvgEngine(u":/icons/hws-viewer.svg"_s));
}

QIcon colorIcon(const QColor& color)
{
    QIcon icon(colorDot(color, Qt::NoPen));
    // The first colour of the palette is close to that of a highlighted row.
    icon.addPixmap(colorDot(color, QPen(Qt::white, 4)), QIcon::Selected);
    return icon;
}

} // namespace hws

#include "widgets/export/image_size_dialog.h"

#include "core/model/text.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace hws {
namespace {

constexpr QSize previewSize(560, 315);
constexpr QLatin1StringView imageSizeKey("export/imageSize");

} // namespace

ImageSizeDialog::ImageSizeDialog(Picture picture, const QString& formatName, QWidget* parent)
    : QDialog(parent)
    , m_picture(std::move(picture))
    , m_width(addSide(u"width"_s, rememberedSize().width()))
    , m_height(addSide(u"height"_s, rememberedSize().height()))
    , m_whiteBackground(new QCheckBox(u"White &background, whatever the theme"_s, this))
    , m_preview(new QLabel(this))
{
    setWindowTitle(u"Export %1"_s.arg(formatName));
    m_whiteBackground->setChecked(true);
    connect(m_whiteBackground, &QCheckBox::toggled, this, &ImageSizeDialog::updatePreview);
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(u"&Save As…"_s, QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImageSizeDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    form->addRow(m_preview);
    form->addRow(u"&Width:"_s, m_width);
    form->addRow(u"&Height:"_s, m_height);
    form->addRow(m_whiteBackground);
    form->addRow(buttons);
    updatePreview();
}

QSize ImageSizeDialog::rememberedSize()
{
    const QSize size = QSettings().value(imageSizeKey, ImageOptions().size).toSize();
    return size.expandedTo({minimumImageSide, minimumImageSide}).boundedTo({maximumImageSide, maximumImageSide});
}

QSize ImageSizeDialog::imageSize() const
{
    return {m_width->value(), m_height->value()};
}

ChartColors ImageSizeDialog::colors() const
{
    return m_whiteBackground->isChecked() ? ChartColors::paper() : ChartColors::of(palette());
}

void ImageSizeDialog::accept()
{
    QSettings().setValue(imageSizeKey, imageSize());
    QDialog::accept();
}

QSpinBox* ImageSizeDialog::addSide(const QString& name, int value)
{
    auto* side = new QSpinBox(this);
    side->setObjectName(name);
    side->setRange(minimumImageSide, maximumImageSide);
    side->setSingleStep(50);
    side->setSuffix(u" px"_s);
    side->setValue(value);
    connect(side, &QSpinBox::valueChanged, this, &ImageSizeDialog::updatePreview);
    return side;
}

void ImageSizeDialog::updatePreview()
{
    const QSize shown = imageSize().scaled(previewSize * devicePixelRatioF(), Qt::KeepAspectRatio).expandedTo({1, 1});
    QPixmap preview(shown);
    preview.fill(colors().background);
    QPainter painter(&preview);
    const double shrink = static_cast<double>(shown.width()) / imageSize().width();
    painter.scale(shrink, shrink);
    paintPicture(m_picture, painter, QRectF(QPointF(), imageSize()), colors());
    painter.end();
    preview.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(preview);
}

} // namespace hws

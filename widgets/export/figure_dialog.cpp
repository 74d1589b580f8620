#include "widgets/export/figure_dialog.h"

#include "core/model/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QSpinBox>

namespace hws {
namespace {

constexpr QSize previewSize(620, 460);
constexpr QLatin1StringView imageSizeKey("export/imageSize");
constexpr QLatin1StringView presetKey("export/preset");

struct FigurePreset {
    QStringView name;
    /// Empty for pixels.
    QSize millimetres;
    double points = 0;
};

constexpr std::array figurePresets{
    FigurePreset{u"Screen, in pixels", QSize()}, FigurePreset{u"Paper, one column", QSize(85, 60), 7},
    FigurePreset{u"Paper, two columns", QSize(178, 110), 8}, FigurePreset{u"Slide", QSize(339, 190), 16}};

} // namespace

FigureDialog::FigureDialog(Picture picture, const QString& formatName, QWidget* parent)
    : QDialog(parent)
    , m_picture(std::move(picture))
    , m_preset(new QComboBox(this))
    , m_width(new QSpinBox(this))
    , m_height(new QSpinBox(this))
    , m_fontSize(new QDoubleSpinBox(this))
    , m_whiteBackground(new QCheckBox(u"White &background, whatever the theme"_s, this))
    , m_panels(new QListWidget(this))
    , m_preview(new QLabel(this))
{
    setWindowTitle(u"Export %1"_s.arg(formatName));
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    addSizeRows(*form);
    addContentRows(*form);
    auto* scroller = new QScrollArea(this);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidget(fields);
    scroller->setMinimumWidth(400);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(u"&Save As…"_s, QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &FigureDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_preview, 0, 0);
    grid->addWidget(scroller, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    applyPreset();
}

QSize FigureDialog::rememberedSize()
{
    const QSize size = QSettings().value(imageSizeKey, ImageOptions().size).toSize();
    return size.expandedTo({minimumImageSide, minimumImageSide}).boundedTo({maximumImageSide, maximumImageSide});
}

Picture FigureDialog::picture() const
{
    if (!m_picture.retouched)
        return m_picture;
    int panel = 0;
    return m_picture.retouched({[this](const QString& kind, QString& text) {
                                    if (const QLineEdit* field = m_texts.value({kind, text});
                                        field && field->text() != printable(text))
                                        text = field->text();
                                },
                                [&](const QString&) { return m_panels->item(panel++)->checkState() == Qt::Checked; }});
}

ImageOptions FigureDialog::options(ImageFormat format) const
{
    const bool isForPrint = m_preset->currentIndex() > 0;
    return {format, QSize(m_width->value(), m_height->value()) * (isForPrint ? printDotsPerMillimetre : 1), isForPrint,
            m_fontSize->value()};
}

ChartColors FigureDialog::colors() const
{
    return m_whiteBackground->isChecked() ? ChartColors::paper() : ChartColors::of(palette());
}

void FigureDialog::accept()
{
    QSettings().setValue(presetKey, m_preset->currentIndex());
    if (!options().isForPrint)
        QSettings().setValue(imageSizeKey, options().size);
    QDialog::accept();
}

void FigureDialog::addSizeRows(QFormLayout& form)
{
    for (const FigurePreset& preset : figurePresets)
        m_preset->addItem(preset.name.toString());
    m_preset->setCurrentIndex(std::clamp(QSettings().value(presetKey).toInt(), 0, m_preset->count() - 1));
    m_preset->setObjectName(u"preset"_s);
    m_width->setObjectName(u"width"_s);
    m_height->setObjectName(u"height"_s);
    m_fontSize->setRange(0, 200);
    m_fontSize->setDecimals(1);
    m_fontSize->setSpecialValueText(u"automatic"_s);
    m_whiteBackground->setChecked(true);
    form.addRow(u"&For:"_s, m_preset);
    form.addRow(u"&Width:"_s, m_width);
    form.addRow(u"&Height:"_s, m_height);
    form.addRow(u"F&ont size:"_s, m_fontSize);
    form.addRow(m_whiteBackground);
    connect(m_preset, &QComboBox::currentIndexChanged, this, &FigureDialog::applyPreset);
    connect(m_width, &QSpinBox::valueChanged, this, &FigureDialog::updatePreview);
    connect(m_height, &QSpinBox::valueChanged, this, &FigureDialog::updatePreview);
    connect(m_fontSize, &QDoubleSpinBox::valueChanged, this, &FigureDialog::updatePreview);
    connect(m_whiteBackground, &QCheckBox::toggled, this, &FigureDialog::updatePreview);
}

void FigureDialog::addContentRows(QFormLayout& form)
{
    constexpr int panelsAtFirst = 8;
    constexpr qsizetype mostTexts = 120;
    m_panels->setMaximumHeight(130);
    form.addRow(m_panels);
    const auto addText = [&](const QString& kind, const QString& text) {
        if (m_texts.size() == mostTexts || m_texts.contains({kind, text}))
            return;
        auto* field = new QLineEdit(printable(text));
        field->setObjectName(kind);
        field->setCursorPosition(0);
        form.addRow(kind + u':', field);
        m_texts.insert({kind, text}, field);
        connect(field, &QLineEdit::textChanged, this, &FigureDialog::updatePreview);
    };
    const auto addPanel = [this](const QString& name) {
        auto* item = new QListWidgetItem(printable(name), m_panels);
        item->setCheckState(m_panels->count() <= panelsAtFirst ? Qt::Checked : Qt::Unchecked);
        return true;
    };
    if (m_picture.retouched)
        m_picture.retouched({addText, addPanel});
    m_panels->setHidden(m_panels->count() < 2);
    connect(m_panels, &QListWidget::itemChanged, this, &FigureDialog::updatePreview);
}

void FigureDialog::applyPreset()
{
    const FigurePreset& preset = figurePresets.at(size_t(m_preset->currentIndex()));
    const bool isForPrint = preset.millimetres.isValid();
    const QSize size = isForPrint ? preset.millimetres : rememberedSize();
    for (const auto& [side, length] : {std::pair(m_width, size.width()), std::pair(m_height, size.height())}) {
        const QSignalBlocker blocker(side);
        side->setRange(isForPrint ? 20 : minimumImageSide,
                       maximumImageSide / (isForPrint ? printDotsPerMillimetre : 1));
        side->setSuffix(isForPrint ? u" mm"_s : u" px"_s);
        side->setSingleStep(isForPrint ? 5 : 50);
        side->setValue(length);
    }
    m_fontSize->setSuffix(isForPrint ? u" pt"_s : u" px"_s);
    m_fontSize->setValue(preset.points);
    updatePreview();
}

void FigureDialog::updatePreview()
{
    const QSize shown =
        options().size.scaled(previewSize * devicePixelRatioF(), Qt::KeepAspectRatio).expandedTo({1, 1});
    QImage preview(shown, QImage::Format_RGB32);
    preview.fill(colors().background);
    QPainter painter(&preview);
    const double shrink = static_cast<double>(shown.width()) / options().size.width();
    painter.scale(shrink, shrink);
    paintPicture(picture(), painter, options(), colors());
    painter.end();
    preview.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(QPixmap::fromImage(preview));
}

} // namespace hws

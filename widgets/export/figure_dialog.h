#pragma once

#include "widgets/export/picture.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace hws {

/// Asks for the size, the texts and the panels of an image, beside a preview, and remembers the size.
class FigureDialog : public QDialog
{
    Q_OBJECT

public:
    FigureDialog(Picture picture, const QString& formatName, QWidget* parent);

    /// The last one that was chosen in pixels, which the clipboard uses too.
    static QSize rememberedSize();

    /// With the chosen texts and panels.
    Picture picture() const;
    ImageOptions options(ImageFormat format = ImageFormat::Png) const;
    ChartColors colors() const;

    void accept() override;

private:
    void addSizeRows(QFormLayout& form);
    void addContentRows(QFormLayout& form);
    void applyPreset();
    void updatePreview();

    Picture m_picture;
    QComboBox* m_preset;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QDoubleSpinBox* m_fontSize;
    QCheckBox* m_whiteBackground;
    QListWidget* m_panels;
    /// By the kind of a text and its first wording.
    QHash<std::pair<QString, QString>, QLineEdit*> m_texts;
    QLabel* m_preview;
};

} // namespace hws

#pragma once

#include "widgets/export/picture.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QSpinBox;

namespace hws {

/// Asks for the size and the background of an image, beside a preview, and remembers the answer.
class ImageSizeDialog : public QDialog
{
    Q_OBJECT

public:
    ImageSizeDialog(Picture picture, const QString& formatName, QWidget* parent);

    /// What was last chosen, which the clipboard uses too.
    static QSize rememberedSize();

    QSize imageSize() const;
    ChartColors colors() const;

    void accept() override;

private:
    QSpinBox* addSide(const QString& name, int value);
    void updatePreview();

    Picture m_picture;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QCheckBox* m_whiteBackground;
    QLabel* m_preview;
};

} // namespace hws

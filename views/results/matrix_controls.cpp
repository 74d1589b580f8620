#include "views/results/matrix_controls.h"

#include "core/readers/input.h"
#include "widgets/common/buttons.h"
#include "widgets/common/failure.h"
#include "widgets/common/file_dialogs.h"
#include "widgets/common/plain_text.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QPushButton>

namespace hws {
namespace {

QStringList trimmedParts(const QString& text, QChar separator)
{
    QStringList parts;
    for (const QString& part : text.split(separator))
        parts << part.trimmed();
    parts.removeAll(QString());
    return parts;
}

} // namespace

MatrixControls::MatrixControls(Session& session, QWidget* parent)
    : ControlBar(parent)
    , m_session(session)
    , m_categories(addField(u"categories"_s, u"Categories"_s,
                            u"A name for each part of the file names, with commas between them"_s, 14))
    , m_separator(addField(u"separator"_s, u"Separator"_s, u"The text between the parts of a file name"_s, 2))
    , m_passes(addField(u"passes"_s, u"Checks"_s,
                        u"Settings as --pass takes them, with semicolons between them:\n"
                        u"polynomial:off; outlier:z=3,percent=10"_s,
                        10))
    , m_figures(new QPushButton(this))
    , m_dropFigures(iconButton(u"close"_s, u"Extract no figures"_s, this))
{
    m_categories->setPlaceholderText(u"such as compiler, flag, threads"_s);
    m_passes->setPlaceholderText(u"all, as by default"_s);
    add(u"figures"_s, u"Extract"_s, u"A YAML table of the figures to take from what the benchmark printed"_s,
        m_figures);
    add(u"dropFigures"_s, {}, {}, m_dropFigures);
    connect(m_figures, &QPushButton::clicked, this, [this] {
        askForFile(this, u"Open a Table of Benchmark Figures"_s, u"YAML files (*.yaml *.yml);;All files (*)"_s,
                   [this](const QString& path) { loadFigures(path); });
    });
    connect(m_dropFigures, &QAbstractButton::clicked, this, [this] {
        MatrixOptions options = m_session.workspace().matrix;
        options.extractFile.clear();
        options.extractTable.clear();
        apply(options);
    });
}

void MatrixControls::refresh()
{
    const MatrixOptions& options = m_session.workspace().matrix;
    m_categories->setText(options.categories.join(u", "));
    m_separator->setText(options.separator);
    m_passes->setText(options.passSettings.join(u"; "));
    const bool hasFigures = !options.extractFile.isEmpty();
    m_figures->setText(hasFigures ? withoutMnemonic(QFileInfo(options.extractFile).fileName()) : u"Choose Table…"_s);
    setShown(*m_dropFigures, hasFigures);
}

QLineEdit* MatrixControls::addField(const QString& name, const QString& label, const QString& tooltip, int widthInEms)
{
    auto* field = new QLineEdit(this);
    field->setFixedWidth(widthInEms * fontMetrics().height());
    connect(field, &QLineEdit::editingFinished, this, &MatrixControls::applyFields);
    add(name, label, tooltip, field);
    return field;
}

void MatrixControls::applyFields()
{
    MatrixOptions options = m_session.workspace().matrix;
    options.categories = trimmedParts(m_categories->text(), u',');
    options.passSettings = trimmedParts(m_passes->text(), u';');
    if (m_separator->text().isEmpty())
        m_separator->setText(MatrixOptions().separator);
    options.separator = m_separator->text();
    if (QStringList(options.categories).removeDuplicates() > 0)
        emit m_session.failed(u"The categories have a name twice; give each part its own"_s);
    else
        apply(options);
}

void MatrixControls::loadFigures(const QString& path)
{
    MatrixOptions options = m_session.workspace().matrix;
    options.extractFile = path;
    if (const std::optional<QString> failure =
            failureOf([&] { options.extractTable = QString::fromUtf8(Input::open(path).readAll()); })) {
        emit m_session.failed(*failure);
        return;
    }
    m_session.protectInput(path);
    apply(options);
}

void MatrixControls::apply(const MatrixOptions& options)
{
    if (options != m_session.workspace().matrix)
        m_session.edit(Change::Matrix, [&options](Workspace& workspace) { workspace.matrix = options; });
}

} // namespace hws

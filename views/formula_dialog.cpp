#include "views/formula_dialog.h"

#include "core/readers/formulas/derived_series.h"
#include "core/workspace/charts/plot_geometry.h"
#include "widgets/chart/time_chart.h"
#include "widgets/common/formula_edit.h"
#include "widgets/common/plain_text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QTextBlock>

namespace hws {
namespace {

QStringList completionsFor(const Workspace& workspace)
{
    QStringList words = operandNames(workspace.recordings());
    std::ranges::transform(words, words.begin(), Formula::spelling);
    for (const QString& function : Formula::functionNames())
        words << function + u'(';
    return words;
}

} // namespace

FormulaDialog::FormulaDialog(Workspace workspace, QWidget* parent)
    : QDialog(parent)
    , m_workspace(std::move(workspace))
    , m_edit(new FormulaEdit(completionsFor(m_workspace), this))
    , m_message(plainLabel({}, this))
    , m_preview(new TimeChart(PlotStyle(), this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(u"Derived Series"_s);
    m_edit->setPlaceholderText(u"perf_per_watt[MHz/W] = clock.clock_frequency / power.power_usage"_s);
    m_edit->setPlainText(m_workspace.loadOptions.formulas.join(u'\n'));
    m_edit->moveCursor(QTextCursor::End);
    m_edit->setFixedHeight(6 * m_edit->fontMetrics().lineSpacing());
    m_message->setObjectName(u"message"_s);
    m_message->setWordWrap(true);
    m_preview->setFocusPolicy(Qt::NoFocus);
    m_preview->setMinimumHeight(220);
    QSizePolicy keepsItsPlace = m_preview->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    m_preview->setSizePolicy(keepsItsPlace);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
    m_accept = buttons->button(QDialogButtonBox::Ok);
    auto* help = plainLabel(u"One on each line, as NAME[UNIT] = FORMULA. A formula takes the metrics of one device, "
                            u"arithmetic, smooth(x, SECONDS), rate(x) and integral(x)."_s,
                            this);
    help->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(help);
    layout->addWidget(m_edit);
    layout->addWidget(m_message);
    layout->addWidget(m_preview, 1);
    layout->addWidget(buttons);
    resize(720, 500);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_edit, &QPlainTextEdit::textChanged, this, &FormulaDialog::check);
    connect(m_edit, &QPlainTextEdit::cursorPositionChanged, this, &FormulaDialog::check);
    check();
}

QStringList FormulaDialog::formulas() const
{
    QStringList lines = m_edit->toPlainText().split(u'\n');
    lines.removeIf([](const QString& line) { return line.trimmed().isEmpty(); });
    return lines;
}

void FormulaDialog::check()
{
    QStringList definitions;
    Plot shown;
    QTextBlock line = m_edit->document()->begin();
    try {
        for (; line.isValid(); line = line.next()) {
            if (line.text().trimmed().isEmpty())
                continue;
            definitions << line.text();
            Plot plot = previewOf(parseFormulas(definitions));
            if (shown.curves.empty() || line.position() <= m_edit->textCursor().position())
                shown = std::move(plot);
        }
        m_edit->markMistake({}, 0, 0);
        m_message->setText(printable(shown.heading));
    } catch (const FormulaError& error) {
        m_edit->markMistake(line, int(error.start()), int(error.length()));
        m_message->setText(u"Line %1: %2."_s.arg(QString::number(line.blockNumber() + 1), printable(error.fault())));
    }
    m_accept->setEnabled(!line.isValid());
    m_preview->setVisible(!line.isValid() && !shown.curves.empty());
    m_preview->setZoom({}, timeExtent(shown));
    m_preview->setPlot(std::move(shown));
}

Plot FormulaDialog::previewOf(const std::vector<Formula>& formulas) const
{
    const Formula& formula = formulas.back();
    // With the series of the lines above, which the last may use.
    std::vector<RunPtr> tried;
    for (const OpenRun& open : m_workspace.runs) {
        for (const Sampler& sampler : open.run->samplers) {
            auto run = std::make_shared<Run>();
            Sampler& device = run->samplers.emplace_back(sampler);
            deriveSeries(device, formulas);
            const auto series = std::ranges::find(device.series, formula.definition(), &Series::recordedName);
            if (series == device.series.end()) {
                tried.push_back(run);
                continue;
            }
            Plot plot{.heading = u"%1 · %2"_s.arg(device.device.labelWithRank(), series->title),
                      .axisTitle = withUnit(series->title, series->unit),
                      .xLabel = device.isTimed() ? u"Time [s]"_s : u"Sample"_s,
                      .unit = series->unit};
            plot.curves.push_back({.run = run, .sampler = &device, .series = &*series, .color = open.color});
            return plot;
        }
    }
    throw whyNoDeviceFits(formula, tried);
}

} // namespace hws

#include "views/charts/section_headings.h"

#include "widgets/common/copyable_table.h"
#include "widgets/common/icons.h"
#include "widgets/common/plain_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QStandardItemModel>

namespace hws {
namespace {

constexpr size_t mostRunLines = 4;
constexpr int chevronSide = 16;
constexpr QStringView infoButtonText = u"Device info";

/// Each fact that any run has, once.
QList<std::pair<QString, QString>> factNames(const SamplerHeader& header)
{
    QList<std::pair<QString, QString>> names;
    for (const SamplerHeader::RunDetails& run : header.runs) {
        for (const Fact& fact : run.facts) {
            if (!names.contains(std::pair(fact.group, fact.name)))
                names.emplace_back(fact.group, fact.name);
        }
    }
    return names;
}

void paintChevron(QPainter& painter, const QRect& line, bool isOpen)
{
    const QRect place(line.left(), line.center().y() - (chevronSide / 2) + 1, chevronSide, chevronSide);
    actionIcon(isOpen ? u"expanded"_s : u"collapsed"_s).paint(&painter, place);
}

void paintElided(QPainter& painter, const QRect& line, const QString& text)
{
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(printable(text), Qt::ElideRight, line.width()));
}

} // namespace

SectionHeadings::SectionHeadings(const Session& session, const QWidget& grid)
    : m_session(session)
    , m_grid(grid)
{
}

int SectionHeadings::heightOf(const Section& section) const
{
    if (!section.device)
        return titleHeight();
    const size_t lines = std::min(m_session.catalog().devices[*section.device].samplers.size(), mostRunLines);
    return titleHeight() + (static_cast<int>(lines) * m_grid.fontMetrics().height()) + 4;
}

QRect SectionHeadings::infoButton(const QRect& heading) const
{
    const int width = m_grid.fontMetrics().horizontalAdvance(infoButtonText.toString()) + chevronSide + 10;
    return {heading.right() - width, heading.top(), width, titleHeight()};
}

void SectionHeadings::paint(QPainter& painter, const GridRow& row, const QRect& rect, bool isCurrent)
{
    const ChartColors colors = ChartColors::of(m_grid.palette());
    const Section& section = *row.section;
    if (isCurrent)
        painter.fillRect(rect, withAlpha(colors.accent, 40));
    QRect line(rect.topLeft(), QSize(rect.width(), titleHeight()));
    line.setLeft(line.left() + (row.depth * chevronSide));
    paintChevron(painter, line, !m_session.workspace().collapsedSections.contains(section.id));
    line.setLeft(line.left() + chevronSide + 4);

    QString title = section.title;
    painter.setFont(m_grid.font());
    if (section.device) {
        const SamplerHeader& header = headerOf(*section.device);
        title = header.title;
        painter.setPen(colors.mutedText);
        paintRunLines(painter, header, {line.left(), line.bottom(), line.width(), painter.fontMetrics().height()});
        const QRect button = infoButton(rect);
        paintChevron(painter, button, m_openFacts.contains(section.id));
        painter.setPen(m_grid.palette().color(QPalette::Link));
        paintElided(painter, button.adjusted(chevronSide + 2, 0, 0, 0), infoButtonText.toString());
        line.setRight(button.left() - 8);
    }
    QFont font = m_grid.font();
    font.setBold(true);
    if (row.depth == 0 && font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 1.12);
    painter.setFont(font);
    painter.setPen(colors.text);
    paintElided(painter, line, title);
}

void SectionHeadings::toggleFacts(const Section& section)
{
    if (m_openFacts.erase(section.id) == 0)
        m_openFacts.insert(section.id);
}

int SectionHeadings::factsHeight(const Section& section)
{
    constexpr qsizetype mostFactRows = 12;
    if (!section.device || !m_openFacts.contains(section.id))
        return 0;
    const qsizetype rows = std::min(factNames(headerOf(*section.device)).size(), mostFactRows);
    return (static_cast<int>(rows + 1) * (m_grid.fontMetrics().height() + 6)) + 6;
}

QWidget* SectionHeadings::newFactsTable(const Section& section, QWidget* parent)
{
    const SamplerHeader& header = headerOf(*section.device);
    const QList<std::pair<QString, QString>> names = factNames(header);
    auto* table = new CopyableTable(parent);
    auto* model = new QStandardItemModel(table);
    for (const auto& [group, name] : names)
        model->appendRow(new QStandardItem(printable(name)));
    QStringList headings{u"Name"_s};
    for (const SamplerHeader::RunDetails& run : header.runs) {
        for (const Fact& fact : run.facts) {
            auto* value = new QStandardItem(printable(fact.text()));
            value->setToolTip(plainTooltip(value->text()));
            model->setItem(static_cast<int>(names.indexOf(std::pair(fact.group, fact.name))),
                           static_cast<int>(headings.size()), value);
        }
        headings << (m_session.workspace().isComparison() ? printable(m_session.workspace().runs[run.run].label)
                                                          : u"Value"_s);
    }
    model->setHorizontalHeaderLabels(headings);
    table->setModel(model);
    QHeaderView* columns = table->horizontalHeader();
    columns->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    columns->setMinimumSectionSize(160);
    columns->setSectionResizeMode(QHeaderView::Stretch);
    columns->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    return table;
}

const SamplerHeader& SectionHeadings::headerOf(size_t device)
{
    constexpr size_t mostKeptHeaders = 64;
    if (const auto kept = m_headers.find(device); kept != m_headers.end())
        return kept->second;
    if (m_headers.size() >= mostKeptHeaders)
        m_headers.clear();
    return m_headers[device] = samplerHeader(m_session.workspace(), m_session.catalog(), device);
}

int SectionHeadings::titleHeight() const
{
    return m_grid.fontMetrics().height() + 12;
}

void SectionHeadings::paintRunLines(QPainter& painter, const SamplerHeader& header, QRect line) const
{
    const Workspace& workspace = m_session.workspace();
    for (size_t index = 0; index < std::min(header.runs.size(), mostRunLines); ++index) {
        const SamplerHeader::RunDetails& details = header.runs[index];
        const OpenRun& run = workspace.runs[details.run];
        if (index + 1 == mostRunLines && header.runs.size() > mostRunLines) {
            paintElided(painter, line, u"and %1 more runs"_s.arg(header.runs.size() - index));
        } else if (workspace.isComparison()) {
            colorIcon(QColor(run.color))
                .paint(&painter, line.left(), line.top() + 2, line.height() - 4, line.height() - 4);
            paintElided(painter, line.adjusted(line.height(), 0, 0, 0), run.label + u" · "_s + details.line);
        } else {
            paintElided(painter, line, details.line);
        }
        line.translate(0, line.height());
    }
}

} // namespace hws

#include "views/charts/grid_rows.h"

namespace hws {
namespace {

constexpr int gridMargin = 10;
constexpr int cardGap = 8;
constexpr int cardHeight = 280;
constexpr int usualCardWidth = 480;
constexpr int narrowestCard = 220;

bool takesFocus(const GridRow& row)
{
    return row.kind == GridRow::Kind::Heading || row.kind == GridRow::Kind::Cards;
}

size_t lastColumn(const GridRow& row)
{
    return std::max<size_t>(row.charts.size(), 1) - 1;
}

} // namespace

void GridRows::layOut(const std::vector<Section>& sections, const Rules& rules)
{
    m_width = rules.width - (2 * gridMargin);
    const auto fitting = [this](int cardWidth) { return std::max(1, (m_width + cardGap) / (cardWidth + cardGap)); };
    m_columns = rules.columns > 0 ? std::min(rules.columns, fitting(narrowestCard)) : fitting(usualCardWidth);
    m_rows.clear();
    m_height = gridMargin / 2;
    for (const Section& section : sections)
        addSection(section, 0, rules);
}

QRect GridRows::rectOf(GridCell cell) const
{
    const GridRow& row = m_rows[cell.row];
    if (row.kind != GridRow::Kind::Cards)
        return {gridMargin, row.top, m_width, row.height};
    const int pitch = (m_width + cardGap) / m_columns;
    return {gridMargin + (static_cast<int>(cell.column) * pitch), row.top, pitch - cardGap, row.height};
}

size_t GridRows::rowBelow(int y) const
{
    const auto row =
        std::ranges::partition_point(m_rows, [y](const GridRow& each) { return each.top + each.height <= y; });
    return static_cast<size_t>(row - m_rows.begin());
}

GridPlace GridRows::placeOf(GridCell cell) const
{
    const GridRow& row = m_rows[cell.row];
    return {row.section->id, row.charts.empty() ? std::nullopt : std::optional(row.charts[cell.column])};
}

std::optional<GridCell> GridRows::find(const GridPlace& place) const
{
    const auto heading = std::ranges::find_if(m_rows, [&](const GridRow& row) {
        return row.kind == GridRow::Kind::Heading && row.section->id == place.section;
    });
    if (heading == m_rows.end())
        return std::nullopt;
    for (auto row = heading; place.chart && row != m_rows.end() && row->section == heading->section; ++row) {
        const auto chart = std::ranges::find_if(row->charts, [&](size_t each) { return each >= *place.chart; });
        if (chart != row->charts.end())
            return GridCell{static_cast<size_t>(row - m_rows.begin()),
                            static_cast<size_t>(chart - row->charts.begin())};
    }
    return GridCell{static_cast<size_t>(heading - m_rows.begin()), 0};
}

GridCell GridRows::stepAcross(GridCell cell, int direction) const
{
    if (direction < 0 ? cell.column > 0 : cell.column < lastColumn(m_rows[cell.row]))
        return {cell.row, cell.column + direction};
    const size_t row = stepDown(cell, direction).row;
    if (row == cell.row)
        return cell;
    return {row, direction < 0 ? lastColumn(m_rows[row]) : 0};
}

GridCell GridRows::stepDown(GridCell cell, int direction) const
{
    // Stepping above the first row wraps round to a huge index, which ends the loop too.
    for (size_t row = cell.row + direction; row < m_rows.size(); row += direction) {
        if (takesFocus(m_rows[row]))
            return {row, std::min(cell.column, lastColumn(m_rows[row]))};
    }
    return cell;
}

void GridRows::addSection(const Section& section, int depth, const Rules& rules)
{
    using Kind = GridRow::Kind;
    addRow({Kind::Heading, &section, depth, 0, rules.headingHeight(section)}, 2);
    if (const int height = rules.factsHeight(section); height > 0)
        addRow({Kind::Facts, &section, depth, 0, height}, cardGap);
    if (rules.isCollapsed(section))
        return;
    if (section.children.empty() && section.charts.empty())
        addRow({Kind::NoCharts, &section, depth, 0, rules.lineHeight}, cardGap);
    for (const Section& child : section.children)
        addSection(child, depth + 1, rules);
    for (std::span rest(section.charts); !rest.empty();) {
        const std::span charts = rest.first(std::min(rest.size(), static_cast<size_t>(m_columns)));
        addRow({Kind::Cards, &section, depth, 0, cardHeight, charts}, cardGap);
        rest = rest.subspan(charts.size());
    }
}

void GridRows::addRow(GridRow row, int gapBelow)
{
    row.top = m_height;
    m_height += row.height + gapBelow;
    m_rows.push_back(row);
}

std::vector<const Section*> pathToDevice(const std::vector<Section>& sections, const Catalog& catalog, size_t device,
                                         std::optional<size_t> chart)
{
    const auto isWanted = [&](size_t each) { return chart ? each == *chart : catalog.charts[each].device == device; };
    for (const Section& section : sections) {
        std::vector<const Section*> path = pathToDevice(section.children, catalog, device, chart);
        if (!path.empty() || std::ranges::any_of(section.charts, isWanted) || (!chart && section.device == device)) {
            path.insert(path.begin(), &section);
            return path;
        }
    }
    return {};
}

} // namespace hws

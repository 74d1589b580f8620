#pragma once

#include "core/workspace/charts/layout.h"

#include <QRect>

#include <functional>
#include <span>

namespace hws {

/// One line of a chart grid.
struct GridRow {
    enum class Kind { Heading, Facts, NoCharts, Cards };

    Kind kind = Kind::Heading;
    const Section* section = nullptr;
    int depth = 0;
    int top = 0;
    int height = 0;
    /// Indices into the catalog.
    std::span<const size_t> charts;
};

/// A row, or one card of it.
struct GridCell {
    size_t row = 0;
    size_t column = 0;

    bool operator==(const GridCell&) const = default;
};

/// Names a cell in a way that outlasts a new layout.
struct GridPlace {
    QString section;
    std::optional<size_t> chart;
};

/// Where everything in a chart grid lies. It is plain data, so a chart that is off screen costs next to nothing.
class GridRows
{
public:
    struct Rules {
        int width = 0;
        /// 0 for as many as fit.
        int columns = 0;
        int lineHeight = 0;
        std::function<int(const Section&)> headingHeight;
        /// 0 where the facts are not open.
        std::function<int(const Section&)> factsHeight;
        std::function<bool(const Section&)> isCollapsed;
    };

    /// The rows refer to `sections`.
    void layOut(const std::vector<Section>& sections, const Rules& rules);

    const std::vector<GridRow>& rows() const { return m_rows; }
    int height() const { return m_height; }
    QRect rectOf(GridCell cell) const;

    /// The first row that reaches below `y`, which may be the end.
    size_t rowBelow(int y) const;

    GridPlace placeOf(GridCell cell) const;
    /// The place itself, or else the next card or the heading of its section.
    std::optional<GridCell> find(const GridPlace& place) const;

    /// The neighbouring heading or card in that direction, where there is one.
    GridCell stepAcross(GridCell cell, int direction) const;
    GridCell stepDown(GridCell cell, int direction) const;

private:
    void addSection(const Section& section, int depth, const Rules& rules);
    void addRow(GridRow row, int gapBelow);

    std::vector<GridRow> m_rows;
    int m_height = 0;
    int m_width = 0;
    int m_columns = 1;
};

/// The sections that lead to the chart, or without one to the device, outermost first. Empty where it is not shown.
std::vector<const Section*> pathToDevice(const std::vector<Section>& sections, const Catalog& catalog, size_t device,
                                         std::optional<size_t> chart);

} // namespace hws

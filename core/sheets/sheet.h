#pragma once

#include "core/workspace/workspace.h"

#include <variant>

namespace hws {

// A sheet is a tab of results (Summary, Comparison, Matrix) as plain data. The window, the report and the terminal
// only lay it out, so they cannot disagree. All text is plain text.

/// Where a click leads. With a device, to its charts (to that of `metric`, if given); with `zoom`, to that time on
/// the Timeline; with a run alone, to that run's Summary.
struct Link {
    std::optional<RunId> run;
    /// As that run names it.
    std::optional<DeviceKey> device;
    /// "group.metric"
    QString metric;
    /// On the shared time axis.
    std::optional<Range> zoom;
    /// The device is the culprit of a finding, and the click brings its tracks together on the Timeline.
    bool isCulprit = false;
    /// The runs on both sides of a step, which the window then compares as two groups.
    std::vector<RunId> before;
    std::vector<RunId> after;

    bool isEmpty() const { return !run && !device && !zoom; }
};

/// Headline figures.
struct Tiles {
    struct Tile {
        QString label;
        QString value;
        QString detail;
    };
    std::vector<Tile> tiles;
};

struct Sentences {
    enum class Tone { Neutral, Good, Bad, Doubt };
    struct Sentence {
        QString text;
        Tone tone = Tone::Neutral;
        Link link;
    };
    std::vector<Sentence> sentences;
};

struct Table {
    enum class Mark { None, Best, Worst, Outlier };
    struct Cell {
        QString text;
        /// Sorts the column and aligns it right. Missing values sort last.
        std::optional<double> value;
        /// Shown with a colour and with markText().
        Mark mark = Mark::None;
        /// From 0 to 1: a bar behind the text.
        std::optional<double> bar;
        /// Of the value.
        QString unit;
        bool isIncomplete = false;
        /// Empty for the usual colour.
        QString barColor;
        /// The text gives it too. A copy of the table has columns for its ends.
        std::optional<Range> interval;
    };
    struct Row {
        std::vector<Cell> cells;
        Link link;
    };
    QStringList columns;
    std::vector<Row> rows;
    /// The bars of this column also stand above the table, stacked into one.
    std::optional<size_t> stackedColumn;
};

/// Horizontal bars: a row for each category, and in it a bar for each group. There may be thousands of categories,
/// and values may be negative.
struct Bars {
    struct Bar {
        /// A missing value is a dash, never a bar of 0.
        std::optional<double> value;
        QString text;
        std::optional<Range> whisker;
        /// Empty for the colour of its group.
        QString color;
    };
    struct Group {
        QString label;
        QString color;
        /// Parallel to the categories.
        std::vector<Bar> bars;
    };
    /// "Energy [J]"
    QString axisTitle;
    QStringList categories;
    /// Parallel to the categories, or empty.
    std::vector<Link> links;
    std::vector<Group> groups;
    /// Set where the groups stack into one bar: the text at the end of each category's stack.
    QStringList stackTexts;
};

/// A Gantt chart over seconds.
struct Timeline {
    struct Stretch {
        Range time;
        QString tooltip;
        Link link;
    };
    struct Row {
        QString label;
        QString color;
        std::vector<Stretch> stretches;
    };
    std::vector<Row> rows;
};

/// Points and lines on linear axes.
struct Scatter {
    /// Dots are too many to point at.
    enum class Style { Points, Line, DashedLine, Dots };
    /// A named stretch of the x axis, behind the traces.
    struct Band {
        Range x;
        QString label;
        QString color;
        Link link;
    };
    struct Point {
        double x = 0;
        double y = 0;
        /// Drawn beside the point, where there is room.
        QString label;
        QString tooltip;
        Link link;
        /// Error bars.
        std::optional<Range> xInterval;
        std::optional<Range> yInterval;
        /// The label of the run or the group that it stands for, for the CSV.
        QString run;
    };
    struct Trace {
        /// For the legend; empty leaves it out.
        QString label;
        QString color;
        Style style = Style::Points;
        std::vector<Point> points;
    };
    QString xTitle;
    QString yTitle;
    std::vector<Trace> traces;
    std::vector<Band> bands;
    /// It takes the whole width unless its box is narrow, its x axis has no margins, and its y axis starts at 0.
    bool isOverTime = false;
    /// Where x is in seconds and reads as minutes and hours: the title to draw in the place of `xTitle`.
    QString elapsedTitle;
};

struct Box {
    /// The boxes that --figure can ask for.
    enum class Figure {
        None,
        TotalPower,
        PhasesOverTime,
        EnergyPerPhase,
        TimePerPhase,
        EnergyAgainstTime,
        EnergyTrend
    };

    /// May be empty.
    QString title;
    std::variant<Tiles, Sentences, Table, Bars, Timeline, Scatter> content;
    /// Small print below the content.
    QString footnote;
    Figure figure = Figure::None;
    /// The answer in a sentence or two, in large print above the content.
    QString lead;
    /// It shares its row with a like neighbour, though its kind would take the whole width.
    bool isNarrow = false;
};

/// Narrow boxes, bars and scatter plots stand two abreast where there is room. No box is empty.
using Sheet = std::vector<Box>;

bool mayStandAbreast(const Box& box);

/// "best", "worst", "outlier", or nothing.
QString markText(Table::Mark mark);

// For those who build sheets.

Table::Cell quantityCell(std::optional<double> value, const QString& unit);
Bars::Bar quantityBar(std::optional<double> value, const QString& unit);
/// Profiles count in millions of bytes, and all else on screen in powers of two.
std::optional<double> mebibytes(std::optional<double> megabytes);
/// Appends the box unless it has nothing to say: no lead, and no rows, no points, or only missing values.
void addBox(Sheet& sheet, Box box);

/// "2.50 kJ (incomplete)" where there is a doubt.
Table::Cell quantityCell(std::optional<double> value, const QString& unit, const QString& doubt);
/// "0.3694 kWh" for an energy that is large enough to be thought of that way; otherwise empty.
QString kilowattHoursText(const Figure& figure);
/// "1.33 MJ (0.3694 kWh)", without its doubt.
QString figureText(const Figure& figure);
Table::Cell figureCell(const Figure& figure);
QString markedIfIncomplete(const QString& text, const QString& doubt);
/// "The energy of a is incomplete: the power reads 0 W …"
QString incompleteText(const QString& subject, const Completeness& completeness);

} // namespace hws
